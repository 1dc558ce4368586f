add_folder_library(PUBLIC lib PRIVATE ${csv} Iconv::Iconv PkgConfig::utf8proc)
