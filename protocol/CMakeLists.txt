add_library(protocol STATIC
    base64.c
    buffer.c
    csv.c
    direction.c
    error.c
    event.c
    event_fast.c
    fight.c
    flags.c
    folders.c
    index.c
    lines.c
    memory.c
    request.c
    request_move.c
    rules.c
    unicode.c
    words.c
)
target_link_libraries(protocol PUBLIC PkgConfig::jansson PRIVATE PkgConfig::crypto PkgConfig::utf8proc)
