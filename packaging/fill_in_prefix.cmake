# Installs what depends on the prefix, which is known only at install time.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(bin "${bin}" ABSOLUTE BASE_DIR "${prefix}")
if(prefix MATCHES "^/(usr)?$")
    set(etc /etc)
else()
    set(etc "${prefix}/etc")
endif()

macro(fill_in template path)
    get_filename_component(file "${path}" ABSOLUTE BASE_DIR "${prefix}")
    message(STATUS "Installing: $ENV{DESTDIR}${file}")
    configure_file("${template}" "$ENV{DESTDIR}${file}" @ONLY)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${file}")
endmacro()

fill_in("${packaging}/mazed.service.in" lib/systemd/system/mazed.service)
foreach(page IN LISTS man_pages)
    get_filename_component(name "${page}" NAME)
    fill_in("${page}" "${man}/man1/${name}")
endforeach()

# One that is there is the host's own.
if(NOT EXISTS "$ENV{DESTDIR}${etc}/mazed/config.json")
    file(INSTALL "${packaging}/config.json" DESTINATION "${etc}/mazed")
endif()
