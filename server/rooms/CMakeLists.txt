add_library(rooms STATIC
    chat.c
    frame.c
    free_clock.c
    lobby.c
    log.c
    playlist.c
    room.c
    roster.c
    seat.c
    secrets.c
    tell.c
    timers.c
    turn_clock.c
    verdict.c
    watcher.c
)
target_link_libraries(rooms PUBLIC game jobs protocol PRIVATE PkgConfig::crypto)
