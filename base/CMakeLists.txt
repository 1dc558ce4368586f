add_folder_library(PRIVATE PkgConfig::crypto PkgConfig::utf8proc Threads::Threads)
