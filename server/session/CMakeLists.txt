add_library(commands STATIC
    accounts.c
    admin/admin.c
    admin/contest.c
    admin/files.c
    admin/mazes.c
    admin/rooms.c
    admin/roster.c
    commands.c
    create.c
    errand.c
    history.c
    lists.c
    outbox.c
    play.c
    session.c
    text/board.c
    text/help.c
    text/input.c
    text/keys.c
    text/lists.c
    text/quest.c
    text/refusal.c
    text/run.c
    text/seating.c
    text/show.c
)
target_link_libraries(commands PUBLIC contest)
