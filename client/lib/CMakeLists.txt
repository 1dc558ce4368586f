add_folder_library(PUBLIC events PkgConfig::event)
