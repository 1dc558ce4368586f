add_library(store STATIC
    contests.c
    database.c
    records.c
    schema.c
    store.c
)
target_link_libraries(store PUBLIC protocol PkgConfig::sqlite)
