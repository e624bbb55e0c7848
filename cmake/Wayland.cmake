# Mouse look under Wayland takes two protocols for which Qt has no interface.

enable_language(C)
set(QT_NO_PRIVATE_MODULE_WARNING ON)
find_package(Qt6GuiPrivate CONFIG QUIET) # A part of Gui before Qt 6.9.
find_package(PkgConfig REQUIRED)
pkg_check_modules(WaylandClient REQUIRED IMPORTED_TARGET wayland-client)
pkg_get_variable(protocols wayland-protocols pkgdatadir)
find_program(BW_WAYLAND_SCANNER wayland-scanner REQUIRED)

set(folder "${PROJECT_BINARY_DIR}/wayland")
file(MAKE_DIRECTORY "${folder}")
add_library(bw_wayland STATIC)
foreach(name IN ITEMS pointer-constraints relative-pointer)
    # Now, and not in the build, since the lint reads the headers.
    set(protocol "${protocols}/unstable/${name}/${name}-unstable-v1.xml")
    if(NOT EXISTS "${folder}/${name}.c")
        execute_process(COMMAND "${BW_WAYLAND_SCANNER}" client-header "${protocol}" "${folder}/${name}.h"
                        COMMAND_ERROR_IS_FATAL ANY)
        execute_process(COMMAND "${BW_WAYLAND_SCANNER}" private-code "${protocol}" "${folder}/${name}.c"
                        COMMAND_ERROR_IS_FATAL ANY)
    endif()
    target_sources(bw_wayland PRIVATE "${folder}/${name}.c")
endforeach()
set_target_properties(bw_wayland PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF
                      COMPILE_OPTIONS "")
target_include_directories(bw_wayland SYSTEM PUBLIC "${folder}")
target_link_libraries(bw_wayland PUBLIC PkgConfig::WaylandClient)
target_link_libraries(bw_widgets PRIVATE bw_wayland Qt6::GuiPrivate)
