add_folder_library(PUBLIC lib events PRIVATE bots PkgConfig::ncurses PkgConfig::utf8proc)
