# embed_files(TARGET NAME FOLDER folder PATTERNS pattern...)
#
# Compiles into TARGET the files in and under folder that match a pattern, byte for byte. The
# target's sources then include <embedded/NAME.h>, which declares:
#
#     const struct embedded_file *NAME_at(size_t index);       in order of path; NULL past the last
#     const struct embedded_file *NAME_find(const char *path); NULL if there is none
#
# The build runs this same file as a script, to write NAME.c whenever one of the files changes.

function(embed_files target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" FOLDER PATTERNS)
    get_filename_component(folder "${arg_FOLDER}" ABSOLUTE)
    list(TRANSFORM arg_PATTERNS PREPEND "${folder}/")
    file(GLOB_RECURSE paths CONFIGURE_DEPENDS RELATIVE "${folder}" ${arg_PATTERNS})
    if(NOT paths)
        message(FATAL_ERROR "embed_files: nothing matches ${arg_PATTERNS}")
    endif()
    list(SORT paths)
    list(TRANSFORM paths PREPEND "${folder}/" OUTPUT_VARIABLE files)

    # The header is written now, so that editors and clang-tidy need no build. The list is there
    # for the script, and changes when a file is removed.
    set(stem "${CMAKE_CURRENT_BINARY_DIR}/generated/embedded/${name}")
    file(CONFIGURE OUTPUT "${stem}.list" CONTENT "@paths@" @ONLY)
    file(CONFIGURE OUTPUT "${stem}.h" @ONLY CONTENT [[
/* Written by cmake/embed.cmake. */
#pragma once
#include <stddef.h>

#ifndef EMBEDDED_FILE_DEFINED
#define EMBEDDED_FILE_DEFINED
struct embedded_file {
    const char *path;  /* from the embedded folder */
    const char *bytes; /* followed by a zero byte that length does not count */
    size_t length;
};
#endif

const struct embedded_file *@name@_at(size_t index);
const struct embedded_file *@name@_find(const char *path);
]])
    add_custom_command(
        OUTPUT "${stem}.c"
        COMMAND "${CMAKE_COMMAND}" "-Dname=${name}" "-Dfolder=${folder}" "-Dstem=${stem}"
                -P "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        DEPENDS ${files} "${stem}.list" "${CMAKE_CURRENT_FUNCTION_LIST_FILE}"
        COMMENT "Embedding ${name}"
        VERBATIM
    )
    target_sources(${target} PRIVATE "${stem}.c")
    target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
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
        string(APPEND rows "    {\"${path}\", (const char *)file${count}, sizeof file${count} - 1},\n")
        math(EXPR count "${count} + 1")
    endforeach()
    string(CONFIGURE [[
/* Written by cmake/embed.cmake. */
#include <embedded/@name@.h>
#include <string.h>

@arrays@
static const struct embedded_file files[] = {
@rows@};

const struct embedded_file *@name@_at(size_t index)
{
    return index < @count@ ? &files[index] : NULL;
}

const struct embedded_file *@name@_find(const char *path)
{
    for (size_t i = 0; i < @count@; i++)
        if (strcmp(path, files[i].path) == 0)
            return &files[i];
    return NULL;
}
]] source @ONLY)
    file(WRITE "${stem}.c" "${source}")
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
    embed_write_source()
endif()
