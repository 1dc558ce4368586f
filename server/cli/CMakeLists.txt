add_executable(mazed
    banner.c
    check.c
    config.c
    gen.c
    json_place.c
    main.c
    maze_argument.c
    options.c
    serve.c
)
target_link_libraries(mazed PRIVATE net)
