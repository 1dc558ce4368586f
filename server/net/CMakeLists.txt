add_folder_library(PUBLIC session PkgConfig::ssl
                   PRIVATE PkgConfig::crypto PkgConfig::event PkgConfig::event_ssl PkgConfig::http
                           PkgConfig::telnet ${wslay})
embed_files(net page_files HEADER server/net/web.h FOLDER ${PROJECT_SOURCE_DIR}/client/web
            PATTERNS *.html *.css *.js *.svg)
include(${PROJECT_SOURCE_DIR}/client/starters/embed.cmake)
embed_starters(net server/net/web.h)
embed_files(net manual_files HEADER server/net/web.h FOLDER ${PROJECT_SOURCE_DIR}/docs/reference
            PATTERNS protocol.md rules.md)
