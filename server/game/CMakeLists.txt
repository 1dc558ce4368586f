add_library(game STATIC
    crowd.c
    fog.c
    modes/hunt.c
    modes/race.c
    ranking.c
    round.c
    sight.c
    torch.c
)
target_link_libraries(game PUBLIC maze)
