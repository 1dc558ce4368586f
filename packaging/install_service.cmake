# Installs the unit and its config file. This runs at install time, when the prefix is known.
get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}/" ABSOLUTE)
get_filename_component(bin "${bin}" ABSOLUTE BASE_DIR "${prefix}")
if(prefix MATCHES "^/(usr)?$")
    set(etc /etc)
else()
    set(etc "${prefix}/etc")
endif()

set(unit "${prefix}/lib/systemd/system/mazed.service")
message(STATUS "Installing: $ENV{DESTDIR}${unit}")
configure_file("${packaging}/mazed.service.in" "$ENV{DESTDIR}${unit}" @ONLY)
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${unit}")

# One that is there is the host's own.
if(NOT EXISTS "$ENV{DESTDIR}${etc}/mazed/config.json")
    file(INSTALL "${packaging}/config.json" DESTINATION "${etc}/mazed")
endif()
