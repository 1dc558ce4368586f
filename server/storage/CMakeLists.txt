add_folder_library(PUBLIC replay PkgConfig::sqlite)
