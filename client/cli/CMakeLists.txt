add_executable(maze_client main.c new.c)
set_target_properties(maze_client PROPERTIES OUTPUT_NAME maze)
target_link_libraries(maze_client PRIVATE cup grade arena tui admin bots runner lib)

include(${PROJECT_SOURCE_DIR}/client/starters/embed.cmake)
embed_starters(maze_client client/cli/starter_files.h)

# Holds the C starter to our warnings, and tells clang-tidy how it is compiled.
if(MAZED_TESTS)
    add_library(starter OBJECT ${PROJECT_SOURCE_DIR}/client/starters/bot.c)
    target_link_libraries(starter PRIVATE PkgConfig::jansson)
endif()
