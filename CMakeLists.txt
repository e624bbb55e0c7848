cmake_minimum_required(VERSION 3.25)
project(Blockwright VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Block out spaces, walk through them and hand them to a game engine")

include(cmake/Toolchain.cmake)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Gui OpenGL OpenGLWidgets Test Widgets)
find_package(Qt6Svg QUIET)
find_package(glm REQUIRED)
find_package(TBB REQUIRED)
find_package(FastFloat REQUIRED)

include(cmake/Layers.cmake)
include(cmake/Icons.cmake)

add_subdirectory(core)
add_subdirectory(picking)
add_subdirectory(viewport)
add_subdirectory(app)

if(WIN32)
    include(cmake/PackageWindows.cmake)
else()
    include(cmake/PackageDebian.cmake)
endif()

include(CTest)
if(BUILD_TESTING)
    add_subdirectory(tests)
endif()
