add_library(bots STATIC
    bot.c
    collector.c
    command.c
    hobbit.c
    random.c
    riddles.c
    strategy.c
    tremaux.c
    wall.c
)
target_link_libraries(bots PUBLIC lib)
