add_executable(maze_client main.c)
set_target_properties(maze_client PROPERTIES OUTPUT_NAME maze)
target_link_libraries(maze_client PRIVATE arena tui admin bots tools lib)
