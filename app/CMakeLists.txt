bw_layer(bw_cli FOLDERS cli scripts USES bw_viewport)
bw_layer(bw_app WIDGETS FOLDERS actions controls dialogs dialogs/keymap look menus panels
         panels/level panels/library panels/outliner panels/properties settings startup toolbars window
         USES bw_cli bw_widgets Qt6::Svg)
set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB looks CONFIGURE_DEPENDS "${resources}/icons/*" "${resources}/samples/*"
     "${resources}/theme/*")
qt_add_resources(bw_app looks PREFIX / BASE "${resources}" FILES ${looks})

add_executable(blockwright main.cpp)
target_link_libraries(blockwright PRIVATE bw_app)
target_compile_definitions(blockwright PRIVATE BW_VERSION="${PROJECT_VERSION}")
