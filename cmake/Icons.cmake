# Icons are drawn as SVG and built in as PNG, so that the editor needs no SVG library.

find_program(BW_RSVG rsvg-convert REQUIRED)

# bw_icons(TARGET) gives it the resource :/icons/NAME.png for each resources/icons/NAME.svg.
function(bw_icons target)
    file(GLOB drawings CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/resources/icons/*.svg")
    file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/icons")
    foreach(drawing IN LISTS drawings)
        cmake_path(GET drawing STEM name)
        set(picture "${PROJECT_BINARY_DIR}/icons/${name}.png")
        # Four times the largest that a button shows.
        add_custom_command(OUTPUT "${picture}" DEPENDS "${drawing}" VERBATIM
                           COMMAND "${BW_RSVG}" --width=96 --output "${picture}" "${drawing}")
        list(APPEND pictures "${picture}")
    endforeach()
    qt_add_resources(${target} icons PREFIX / BASE "${PROJECT_BINARY_DIR}" FILES ${pictures})
endfunction()
