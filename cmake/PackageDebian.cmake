# What `cmake --install` installs, and the Debian package that CPack makes of it.

include(GNUInstallDirs)

set(desktop "${PROJECT_SOURCE_DIR}/resources/desktop")
set(share "${CMAKE_INSTALL_DATADIR}")

# The editor looks for its importer beside itself.
install(TARGETS blockwright blockwright-import)
install(FILES "${desktop}/blockwright.desktop" DESTINATION "${share}/applications")
install(FILES "${desktop}/blockwright.xml" DESTINATION "${share}/mime/packages")
install(FILES resources/icons/blockwright.svg DESTINATION "${share}/icons/hicolor/scalable/apps")
install(FILES "${desktop}/blockwright.1" DESTINATION "${CMAKE_INSTALL_MANDIR}/man1")
install(FILES README.md DESTINATION "${share}/doc/blockwright")
install(DIRECTORY docs DESTINATION "${share}/doc/blockwright")
install(FILES LICENSE DESTINATION "${share}/doc/blockwright" RENAME copyright)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME blockwright)
set(CPACK_PACKAGE_CONTACT "The Blockwright authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "editor for blocking out game levels")
set(CPACK_PACKAGE_DESCRIPTION "${PROJECT_DESCRIPTION}.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded at run time, so dpkg-shlibdeps cannot see them.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, qt6-image-formats-plugins, libgl1")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, qt6-wayland, fonts-dejavu-core")
include(CPack)
