add_library(commands STATIC
    commands.c
    create.c
    lists.c
    outbox.c
    play.c
    session.c
    text/board.c
    text/input.c
    text/keys.c
    text/lists.c
    text/run.c
    text/show.c
)
target_link_libraries(commands PUBLIC rooms)
