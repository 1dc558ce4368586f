add_library(replay STATIC
    playback.c
    reader.c
    replay.c
    writer.c
)
target_link_libraries(replay PUBLIC game protocol PRIVATE PkgConfig::crypto)
