add_library(admin STATIC
    admin.c
    asker.c
    call.c
    class_list.c
    command.c
    contest.c
    contest_progress.c
    controls.c
    downloads.c
    files.c
    headings.c
    mazes.c
    register.c
    reports.c
    roster.c
    sheet.c
    standings.c
    table.c
    token_file.c
)
target_link_libraries(admin PUBLIC lib PRIVATE ${csv} Iconv::Iconv PkgConfig::utf8proc)
