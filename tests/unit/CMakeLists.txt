pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# A folder here tests the library of the same name: each test_*.c is a program, and any other
# source in the folder is shared among them.
file(GLOB tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.c)
foreach(source ${tests})
    get_filename_component(library ${source} DIRECTORY)
    get_filename_component(name ${source} NAME_WE)
    file(GLOB support CONFIGURE_DEPENDS ${library}/*.c)
    list(FILTER support EXCLUDE REGEX "/test_[^/]*$")

    set(test ${library}_${name})
    add_executable(${test} ${source} ${support})
    target_link_libraries(${test} PRIVATE ${library} PkgConfig::cmocka)
    set_target_properties(${test} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${test} COMMAND ${test} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
