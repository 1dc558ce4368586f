add_folder_library(PUBLIC admin runner PkgConfig::archive
                   PRIVATE Iconv::Iconv PkgConfig::crypto PkgConfig::utf8proc)
