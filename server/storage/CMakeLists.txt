add_folder_library(PUBLIC scoring PkgConfig::sqlite)
