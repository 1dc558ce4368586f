add_library(rooms STATIC
    accounts.c
    archive.c
    chat.c
    control.c
    frame.c
    free_clock.c
    lobby.c
    log.c
    maze_names.c
    playlist.c
    playlist_named.c
    recording.c
    reliving.c
    room.c
    roster.c
    screening.c
    seat.c
    secrets.c
    series.c
    tell.c
    timers.c
    turn_clock.c
    verdict.c
    watcher.c
)
target_link_libraries(rooms PUBLIC replay jobs store PRIVATE PkgConfig::crypto)
