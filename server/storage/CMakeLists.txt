add_folder_library(PUBLIC scoring PkgConfig::sqlite)

if(pq_FOUND)
    target_link_libraries(storage PRIVATE PkgConfig::pq)
    set(unused postgresql/absent.c)
else()
    file(GLOB unused CONFIGURE_DEPENDS postgresql/libpq/*.c)
endif()
set_source_files_properties(${unused} PROPERTIES HEADER_FILE_ONLY ON)
