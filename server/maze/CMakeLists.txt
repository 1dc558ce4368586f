add_library(maze STATIC
    maze.c
)
