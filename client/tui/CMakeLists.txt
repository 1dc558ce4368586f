add_folder_library(PUBLIC lib PRIVATE bots PkgConfig::ncurses PkgConfig::utf8proc)
