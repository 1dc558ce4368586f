add_library(net STATIC
    api.c
    connection.c
    listener.c
    loop.c
    metrics.c
    routes.c
    sockets.c
    terminal.c
    web.c
    websocket.c
)
target_link_libraries(net PUBLIC commands PRIVATE PkgConfig::crypto PkgConfig::event PkgConfig::http
                      PkgConfig::telnet ${wslay})
embed_files(net page_files HEADER server/net/web.h FOLDER ${PROJECT_SOURCE_DIR}/client/web
            PATTERNS *.html *.css *.js *.svg)
embed_files(net starter_files HEADER server/net/web.h FOLDER ${PROJECT_SOURCE_DIR}/client/starters
            PATTERNS bot.*)
embed_files(net manual_files HEADER server/net/web.h FOLDER ${PROJECT_SOURCE_DIR}/docs
            PATTERNS protocol.md rules.md)
