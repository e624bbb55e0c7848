# A folder that runs anywhere, and the zip that CPack makes of it.

install(TARGETS blockwright blockwright-console blockwright-import DESTINATION .)
install(FILES README.md DESTINATION .)
install(FILES LICENSE DESTINATION . RENAME LICENSE.txt)
install(DIRECTORY docs DESTINATION .)

# A native build leaves the libraries to windeployqt.
if(CMAKE_CROSSCOMPILING)
    set(libraries "$ENV{BW_WINDOWS_PREFIX}")
    install(DIRECTORY "${libraries}/bin/" DESTINATION . FILES_MATCHING PATTERN *.dll
            PATTERN Qt6Test.dll EXCLUDE)
    install(DIRECTORY "${libraries}/plugins/platforms" "${libraries}/plugins/imageformats"
            "${libraries}/licences" DESTINATION . PATTERN qdirect2d.dll EXCLUDE)
endif()

set(CPACK_GENERATOR ZIP)
set(CPACK_PACKAGE_FILE_NAME "blockwright-${PROJECT_VERSION}-win64")
set(CPACK_STRIP_FILES ON)
include(CPack)
