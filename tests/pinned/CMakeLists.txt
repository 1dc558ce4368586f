pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

add_executable(pinned_games digest.c player.c test_games.c)
target_link_libraries(pinned_games PRIVATE session PkgConfig::cmocka PkgConfig::crypto)
set_target_properties(pinned_games PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
add_test(NAME pinned_games COMMAND pinned_games WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
