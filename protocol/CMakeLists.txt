add_library(protocol STATIC
    buffer.c
    error.c
    flags.c
    memory.c
    rules.c
    unicode.c
    words.c
)
target_link_libraries(protocol PUBLIC PkgConfig::jansson PRIVATE PkgConfig::utf8proc)
