# A folder here fuzzes the source folder of the same path: each fuzz_NAME.c is a target, and any
# other source in the folder is shared among them. A target starts from the files in
# tests/samples/NAME/, and takes words from NAME.dict beside it, if there is one.
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
add_library(caller STATIC EXCLUDE_FROM_ALL server/caller.c)
target_link_libraries(caller PUBLIC session PkgConfig::cmocka)

add_custom_target(fuzzers)
file(GLOB_RECURSE targets CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} fuzz_*.c)
foreach(source ${targets})
    get_filename_component(folder ${source} DIRECTORY)
    get_filename_component(library ${folder} NAME)
    get_filename_component(target ${source} NAME_WE)
    string(REGEX REPLACE "^fuzz_" "" name ${target})
    file(GLOB support CONFIGURE_DEPENDS ${folder}/*.c)
    list(FILTER support EXCLUDE REGEX "/fuzz_[^/]*$")

    add_executable(${target} ${source} ${support})
    target_link_libraries(${target} PRIVATE ${library})
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
    add_dependencies(fuzzers ${target})

    set(brief_runs 2000)
    if(library MATCHES "^(session|net)$")
        target_link_libraries(${target} PRIVATE caller)
    endif()
    if(library MATCHES "^(session|net|tui)$")
        set(brief_runs 300) # each input is a whole conversation
    endif()
    file(GLOB dictionary CONFIGURE_DEPENDS ${folder}/${name}.dict)
    list(TRANSFORM dictionary PREPEND -dict=)

    # Named one by one, as libFuzzer would write what it finds into a folder.
    file(GLOB samples CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/samples/${name}/*)
    list(JOIN samples "," samples)
    add_test(NAME ${target}
             COMMAND ${target} -seed=1 -runs=${brief_runs} -timeout=20 ${dictionary}
                     -seed_inputs=${samples})
endforeach()
