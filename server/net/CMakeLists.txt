add_library(net STATIC
    connection.c
    listener.c
    loop.c
    sockets.c
    terminal.c
)
target_link_libraries(net PUBLIC commands PRIVATE PkgConfig::event PkgConfig::telnet)
