pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)

# A folder here tests the source folder of the same path: each test_*.c is a program, and any other
# source in the folder is shared among them. It is linked with that library and those below it; in
# server/, whose parts need each other to do anything, with them all.
file(GLOB_RECURSE tests CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.c)
foreach(source ${tests})
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(library ${folder} NAME)
    get_filename_component(name ${source} NAME_WE)
    file(GLOB support CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER support EXCLUDE REGEX "/test_[^/]*$")

    set(test ${library}_${name})
    if(folder MATCHES "^server/")
        set(library net)
    endif()
    add_executable(${test} ${source} ${support})
    target_link_libraries(${test} PRIVATE ${library} PkgConfig::cmocka)
    set_target_properties(${test} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_test(NAME ${test} COMMAND ${test} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
endforeach()
