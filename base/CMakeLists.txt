add_library(jobs STATIC
    jobs.c
)
target_link_libraries(jobs PUBLIC protocol PRIVATE Threads::Threads)
