add_library(events INTERFACE)
target_link_libraries(events INTERFACE game protocol)
