add_library(contest STATIC
    contest.c
    plan.c
    report.c
    statistics.c
    status.c
    table.c
)
target_link_libraries(contest PUBLIC rooms m)
