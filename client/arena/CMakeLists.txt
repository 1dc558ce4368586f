add_library(arena STATIC
    bout.c
    command.c
    contender.c
    lineup.c
    progress.c
    review.c
    venue.c
)
target_link_libraries(arena PUBLIC admin bots tools)
