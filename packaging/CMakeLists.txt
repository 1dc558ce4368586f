# What cmake --install and the Debian package hold.
include(GNUInstallDirs)

set(programs mazed)
if(TARGET maze_client)
    list(APPEND programs maze_client)
endif()

foreach(target IN LISTS programs)
    string(REPLACE "_client" "" name ${target})
    add_custom_command(OUTPUT ${name}.1
        COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/man_page.sh $<TARGET_FILE:${target}>
                ${CMAKE_CURRENT_SOURCE_DIR}/${name}.1.in ${name}.1
        DEPENDS ${target} man_page.sh ${name}.1.in)
    add_custom_target(${name}_man_page ALL DEPENDS ${name}.1)
    install(TARGETS ${target})
    list(APPEND man_pages ${CMAKE_CURRENT_BINARY_DIR}/${name}.1)
    install(FILES completion.bash RENAME ${name}
            DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endforeach()

set(schema ${PROJECT_SOURCE_DIR}/protocol/schema.json)
install(FILES ${schema} config.json sshd-mazed.conf DESTINATION ${CMAKE_INSTALL_DATADIR}/mazed)
install(FILES haproxy.cfg systemd-tls.conf DESTINATION ${CMAKE_INSTALL_DATADIR}/mazed)
install(PROGRAMS certbot-hook.sh DESTINATION ${CMAKE_INSTALL_DATADIR}/mazed)
# Laid out as in the checkout, so that the links between the pages hold.
install(FILES ${PROJECT_SOURCE_DIR}/README.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(FILES ${schema} DESTINATION ${CMAKE_INSTALL_DOCDIR}/protocol)

install(CODE "set(packaging \"${CMAKE_CURRENT_SOURCE_DIR}\")
              set(man_pages \"${man_pages}\")
              set(man \"${CMAKE_INSTALL_MANDIR}\")
              set(bin \"${CMAKE_INSTALL_BINDIR}\")")
install(SCRIPT fill_in_prefix.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The mazed project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "multiplayer maze server, and its client")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "People explore a shared maze with netcat, a terminal client or a browser,
and bots with JSON lines. The systemd unit is not enabled by installing.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "bubblewrap, libpq5, python3")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, netcat-openbsd, openssh-server")
file(GLOB CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA debian/*)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
