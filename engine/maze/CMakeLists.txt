include(${PROJECT_SOURCE_DIR}/cmake/embed.cmake)

add_library(maze STATIC
    bundled.c
    formats/draft.c
    formats/format.c
    formats/grid.c
    formats/items.c
    formats/marks.c
    formats/micromouse.c
    formats/mms.c
    formats/movingai.c
    formats/pacman.c
    formats/sheet.c
    formats/sheet_tiles.c
    formats/so_long.c
    formats/svg.c
    formats/text.c
    formats/treasure.c
    generate.c
    generators/backtracker.c
    generators/cells.c
    generators/chambers.c
    generators/division.c
    generators/dungeon.c
    generators/kruskal.c
    generators/prim.c
    generators/wilson.c
    maze.c
    par.c
    par/exchange.c
    par/improve.c
    par/search.c
    par/solve.c
    par/stops.c
    par/tour.c
    par/walks.c
    paths.c
    random.c
    read.c
    span.c
    spec.c
    write.c
)
embed_files(maze bundled_files
    HEADER server/maze/bundled_files.h
    FOLDER ${PROJECT_SOURCE_DIR}/mazes
    PATTERNS *.txt *.dat
)
