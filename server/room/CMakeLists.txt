file(GLOB sources *.c ../watch/*.c ../match/*.c ../accounts/*.c ../storage/*.c)
add_library(room STATIC ${sources} ${PROJECT_SOURCE_DIR}/engine/events/feed.c)
target_link_libraries(room PUBLIC storage)
