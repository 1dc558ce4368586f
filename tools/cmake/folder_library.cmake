# add_folder_library(LINKS...)
#
# Makes a static library of every C file in and under this folder, named as the folder is. LINKS are
# as for target_link_libraries.

function(add_folder_library)
    get_filename_component(name ${CMAKE_CURRENT_SOURCE_DIR} NAME)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
    add_library(${name} STATIC ${sources})
    target_link_libraries(${name} ${ARGN})
endfunction()
