add_library(tui STATIC
    app.c
    board.c
    camera.c
    canvas.c
    deck.c
    help.c
    journal.c
    picker.c
    play.c
    player.c
    prompt.c
    replay.c
    result.c
    roster.c
    scene.c
    scores.c
    screen.c
    sidebar.c
    solo.c
    steering.c
    terminal.c
    theme.c
    visit.c
    watch.c
)
target_link_libraries(tui PUBLIC lib PRIVATE bots PkgConfig::ncurses PkgConfig::utf8proc)
