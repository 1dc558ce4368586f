add_library(tools STATIC
    child.c
    dialect_json.c
    dialect_mms.c
    entrant.c
    new.c
    program.c
    rerun.c
    run.c
    shelf.c
    shell.c
    sketch.c
)
target_link_libraries(tools PUBLIC lib)

include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
embed_files(tools starter_files
    HEADER client/tools/starter_files.h
    FOLDER ${PROJECT_SOURCE_DIR}/client/starters
    PATTERNS bot.c bot.js bot.py
)

# Holds the C starter to our warnings, and tells clang-tidy how it is compiled.
if(MAZED_TESTS)
    add_library(starter OBJECT ${PROJECT_SOURCE_DIR}/client/starters/bot.c)
    target_link_libraries(starter PRIVATE PkgConfig::jansson)
endif()
