# embed_starters(TARGET HEADER): compiles in starters.json and the files that it names, for
# starter_files_find. The server and the client both call this, so they hand out the same files.
function(embed_starters target header)
    set(folder ${CMAKE_CURRENT_FUNCTION_LIST_DIR})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/starters.json)
    file(READ ${folder}/starters.json table)
    string(REGEX MATCHALL "\"file\": \"[^\"]+" files "${table}")
    list(TRANSFORM files REPLACE ".*\"" "")
    embed_files(${target} starter_files HEADER ${header} FOLDER ${folder}
                PATTERNS starters.json ${files})
endfunction()
