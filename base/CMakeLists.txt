add_folder_library(PRIVATE Iconv::Iconv PkgConfig::crypto PkgConfig::utf8proc Threads::Threads)
