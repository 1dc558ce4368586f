# embed_files(TARGET NAME HEADER header FOLDER folder PATTERNS pattern...)
#
# Compiles into TARGET the files in and under folder that match a pattern, byte for byte. The header
# is yours, named from the repository root, and declares those that you use of:
#
#     /* The file's bytes, then a zero that length does not count. NULL if there is no such file. */
#     const char *NAME_find(const char *path, size_t *length);
#     /* Paths from the folder, in order. NULL past the last. */
#     const char *NAME_path(size_t index);
#
# The build runs this same file as a script, to write NAME.c whenever one of the files changes.

function(embed_files target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "HEADER;FOLDER" PATTERNS)
    get_filename_component(folder "${arg_FOLDER}" ABSOLUTE)
    list(TRANSFORM arg_PATTERNS PREPEND "${folder}/")
    file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${folder}" ${arg_PATTERNS})
    if(NOT paths)
        message(FATAL_ERROR "embed_files: nothing matches ${arg_PATTERNS}")
    endif()
    list(SORT paths)
    list(TRANSFORM paths PREPEND "${folder}/" OUTPUT_VARIABLE files)

    # The script reads this list, which also makes the removal of a file count as a change.
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}")
    file(CONFIGURE OUTPUT "${stem}.list" CONTENT "@paths@" @ONLY)
    add_custom_command(
        OUTPUT "${stem}.c"
        COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dfolder=${folder}" "-Dstem=${stem}"
                "-Dheader=${arg_HEADER}" -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${files} "${stem}.list" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding ${name}"
        VERBATIM
    )
    target_sources(${target} PRIVATE "${stem}.c")
endfunction()

function(embed_write_source)
    file(READ "${stem}.list" paths)
    string(STRIP "${paths}" paths)
    string(REPEAT "." 32 one_line)
    set(count 0)
    foreach(path IN LISTS paths)
        file(READ "${folder}/${path}" bytes HEX)
        string(REGEX REPLACE "(${one_line})" "\\1\n" bytes "${bytes}")
        string(REGEX REPLACE "([0-9a-f][0-9a-f])" "0x\\1," bytes "${bytes}")
        string(APPEND arrays "static const unsigned char file${count}[] = {\n${bytes}0};\n")
        string(APPEND rows "    {\"${path}\", file${count}, sizeof file${count} - 1},\n")
        math(EXPR count "${count} + 1")
    endforeach()
    string(CONFIGURE [[
/* Written by tools/cmake/embed.cmake. */
#include "@header@"

#include <string.h>

const char *@name@_find(const char *path, size_t *length);
const char *@name@_path(size_t index);

@arrays@
static const struct {
    const char *path;
    const unsigned char *bytes;
    size_t length;
} files[] = {
@rows@};

const char *@name@_find(const char *path, size_t *length)
{
    for (size_t i = 0; i < @count@; i++) {
        if (strcmp(path, files[i].path) == 0) {
            *length = files[i].length;
            return (const char *)files[i].bytes;
        }
    }
    return NULL;
}

const char *@name@_path(size_t index)
{
    return index < @count@ ? files[index].path : NULL;
}
]] source @ONLY)
    file(WRITE "${stem}.c" "${source}")
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    embed_write_source()
endif()
