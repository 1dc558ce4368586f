add_library(admin STATIC
    admin.c
    asker.c
    call.c
    command.c
    contest.c
    contest_progress.c
    controls.c
    files.c
    mazes.c
    register.c
    reports.c
    standings.c
    table.c
)
target_link_libraries(admin PUBLIC lib)
