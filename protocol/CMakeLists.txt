add_folder_library(PUBLIC base PkgConfig::jansson PRIVATE PkgConfig::utf8proc)
