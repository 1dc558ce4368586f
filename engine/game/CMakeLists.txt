add_library(game STATIC
    crowd.c
    fog.c
    modes/hunt.c
    modes/quest.c
    modes/race.c
    quest/ambush.c
    quest/battle.c
    quest/birthday.c
    quest/chest.c
    quest/fighter.c
    quest/happy.c
    quest/isbn.c
    quest/riddle.c
    quest/wand.c
    ranking.c
    round.c
    sight.c
    torch.c
)
target_link_libraries(game PUBLIC maze)
