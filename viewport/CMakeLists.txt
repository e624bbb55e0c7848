bw_layer(bw_overlay FOLDERS overlay USES bw_picking)
bw_layer(bw_render GEOMETRY FOLDERS render USES bw_overlay bw_picking_gpu
         PRECOMPILE <QOpenGLFunctions_3_3_Core>)
bw_layer(bw_viewport FOLDERS commands editor input navigation snapping tools USES bw_edits bw_overlay)
set(resources "${PROJECT_SOURCE_DIR}/resources")
file(GLOB keymaps CONFIGURE_DEPENDS "${resources}/keymaps/*")
qt_add_resources(bw_viewport keymaps PREFIX / BASE "${resources}" FILES ${keymaps})
bw_layer(bw_widgets FOLDERS widgets USES bw_render bw_viewport Qt6::OpenGLWidgets)
