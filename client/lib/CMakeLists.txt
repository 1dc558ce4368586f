add_library(lib STATIC
    chart.c
    dial.c
    identity.c
    keyring.c
    message.c
    private_server.c
    reel.c
    remote.c
    whole_file.c
)
target_link_libraries(lib PUBLIC protocol PkgConfig::event)
