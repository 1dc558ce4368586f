add_executable(mazed
    banner.c
    check.c
    config.c
    convert.c
    gen.c
    json_place.c
    main.c
    options.c
    riddle.c
    serve.c
    verify.c
)
target_link_libraries(mazed PRIVATE net)
