add_folder_library(PUBLIC lib PRIVATE ${csv} PkgConfig::utf8proc)
