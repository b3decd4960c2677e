# The program finds its data at ../share/jitlens from its own folder, in a build as in an installation.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/../share)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_BINARY_DIR}/../share/jitlens SYMBOLIC)

include(GNUInstallDirs)
install(TARGETS jitlens model app_graphical RUNTIME DESTINATION bin LIBRARY DESTINATION lib/jitlens)
install(DIRECTORY examples icons DESTINATION share/jitlens)
install(FILES jitlens.jfc DESTINATION share/jitlens)

if(UNIX)
  install(FILES jitlens.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES jitlens.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME jitlens)
endif()
if(UNIX AND NOT APPLE)
  install(FILES jitlens.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES icons/jitlens.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES jitlens.mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME jitlens.xml)
  install(FILES jitlens.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)

  set(CPACK_GENERATOR DEB)
  set(CPACK_SOURCE_GENERATOR TGZ)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The jitlens project")
  set(CPACK_PACKAGE_DESCRIPTION
"Shows what HotSpot and Graal compiled, inlined and compiled again, how their
graphs grew, and what changed between runs, in a window and on the command line.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION devel)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # What is loaded at run time, which shlibdeps cannot see. Debian later split the SVG plugins off their library.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-svg-plugins | libqt6svg6 (<< 6.6), libcapstone4 | libcapstone5, fonts-inter, fonts-dejavu-core")
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "qt6-wayland, shared-mime-info")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "default-jdk-headless | java-sdk-headless")
  include(CPack)
endif()
