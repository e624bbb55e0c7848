bw_layer(bw_cli FOLDERS cli scripts USES bw_viewport)
bw_layer(bw_app WIDGETS FOLDERS actions controls dialogs dialogs/keymap look menus panels
         panels/level panels/library panels/outliner panels/properties settings startup toolbars window
         USES bw_cli bw_widgets)
set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB looks CONFIGURE_DEPENDS "${resources}/samples/*" "${resources}/theme/*")
qt_add_resources(bw_app looks PREFIX / BASE "${resources}" FILES ${looks})
bw_icons(bw_app)

add_library(bw_main OBJECT main.cpp)
target_link_libraries(bw_main PUBLIC bw_app)
target_compile_definitions(bw_main PRIVATE BW_VERSION="${PROJECT_VERSION}")
add_executable(blockwright)
target_link_libraries(blockwright PRIVATE bw_main)
if(WIN32)
    include(../cmake/WindowsPrograms.cmake)
endif()
