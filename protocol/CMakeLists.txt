add_library(protocol STATIC
    buffer.c
    direction.c
    error.c
    event.c
    event_fast.c
    flags.c
    index.c
    lines.c
    memory.c
    request.c
    request_move.c
    rules.c
    unicode.c
    words.c
)
target_link_libraries(protocol PUBLIC PkgConfig::jansson PRIVATE PkgConfig::utf8proc)
