# A Windows program has either a window or a console, so there are two of the editor. For the name
# `blockwright`, a command prompt takes the .com before the .exe, and so waits and shows replies.
target_link_options(blockwright PRIVATE -mwindows)
add_executable(blockwright-console)
target_link_libraries(blockwright-console PRIVATE bw_main)
set_target_properties(blockwright-console PROPERTIES OUTPUT_NAME blockwright SUFFIX .com)

# The icon that Explorer shows.
find_program(BW_ICOTOOL icotool)
if(BW_ICOTOOL)
    enable_language(RC)
    set(ico "${CMAKE_CURRENT_BINARY_DIR}/blockwright.ico")
    set(rc "${CMAKE_CURRENT_BINARY_DIR}/blockwright.rc")
    add_custom_command(OUTPUT "${ico}" DEPENDS bw_app VERBATIM COMMAND "${BW_ICOTOOL}" --create
                       --output "${ico}" "${PROJECT_BINARY_DIR}/icons/blockwright.png")
    file(CONFIGURE OUTPUT "${rc}" CONTENT "IDI_ICON1 ICON \"${ico}\"\n")
    set_source_files_properties("${rc}" PROPERTIES OBJECT_DEPENDS "${ico}")
    target_sources(blockwright PRIVATE "${rc}")
endif()
