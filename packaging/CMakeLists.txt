include(GNUInstallDirs)

# Rules, translations, the report's template and the sample are inside the programs, so an installed tree can be moved.
function(npulens_install program component)
    set(manual ${CMAKE_CURRENT_BINARY_DIR}/${program}.1)
    string(JOIN "$<SEMICOLON>" command ${CMAKE_CROSSCOMPILING_EMULATOR} $<TARGET_FILE:${program}>)
    add_custom_command(OUTPUT ${manual} DEPENDS ${program} ${program}.1.in MakeManual.cmake VERBATIM
        COMMAND ${CMAKE_COMMAND} -DPROGRAM=${command} -DVERSION=${PROJECT_VERSION} -DOUTPUT=${manual}
                -DINPUT=${CMAKE_CURRENT_SOURCE_DIR}/${program}.1.in -P ${CMAKE_CURRENT_SOURCE_DIR}/MakeManual.cmake)
    add_custom_target(${program}-manual ALL DEPENDS ${manual})
    install(TARGETS ${program} COMPONENT ${component})
    install(FILES ${manual} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT ${component})
    install(FILES completion.bash RENAME ${program} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
            COMPONENT ${component})
    install(FILES ${PROJECT_SOURCE_DIR}/NOTICES.md RENAME copyright DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program}
            COMPONENT ${component})
    # These are compiled in, so their terms must travel with each program.
    install(FILES /usr/share/doc/rapidjson-dev/copyright RENAME copyright-rapidjson OPTIONAL
            DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program} COMPONENT ${component})
    install(FILES /usr/share/doc/libcli11-dev/copyright RENAME copyright-cli11 OPTIONAL
            DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/${program} COMPONENT ${component})
endfunction()

npulens_install(npulens-cli cli)
set(documents ${CMAKE_INSTALL_DATADIR}/doc/npulens-cli)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/README.zh.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION ${documents} COMPONENT cli)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/rules DESTINATION ${documents} COMPONENT cli)

if(NPULENS_GUI)
    npulens_install(npulens gui)
    install(FILES org.npulens.npulens.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications COMPONENT gui)
    install(FILES org.npulens.npulens.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo COMPONENT gui)
    install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/npulens.png
            DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps COMPONENT gui)
endif()

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME npulens)
set(CPACK_PACKAGE_CONTACT "The NPU Lens project" CACHE STRING "The packages' maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Shows where an Ascend NPU job spends its time")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The dependencies below are plugins and data, which dpkg-shlibdeps cannot see.
set(CPACK_DEBIAN_CLI_PACKAGE_NAME npulens-cli)
set(CPACK_DEBIAN_CLI_PACKAGE_DEPENDS libqt6sql6-sqlite)
set(CPACK_DEBIAN_CLI_DESCRIPTION "The command line: reports, advice and gates, with no display or GUI library.")
set(CPACK_DEBIAN_GUI_PACKAGE_NAME npulens)
set(CPACK_DEBIAN_GUI_PACKAGE_DEPENDS "npulens-cli (= ${PROJECT_VERSION}), qt6-qpa-plugins, qt6-translations-l10n, \
fonts-dejavu-core, fonts-wqy-microhei | fonts-noto-cjk")
set(CPACK_DEBIAN_GUI_DESCRIPTION "The window: operators, advice, timeline, memory, clusters and comparisons.")
include(CPack)
