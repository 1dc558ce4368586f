add_folder_library(PUBLIC protocol PkgConfig::event)
