add_folder_library(PUBLIC lib events runner PRIVATE bots PkgConfig::ncurses PkgConfig::utf8proc)
