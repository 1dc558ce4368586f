add_folder_library(PUBLIC events PRIVATE PkgConfig::crypto)
