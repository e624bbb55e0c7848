bw_layer(bw_overlay FOLDERS overlay USES bw_picking)
bw_layer(bw_render GEOMETRY FOLDERS render USES bw_overlay bw_picking_gpu
         PRECOMPILE <QOpenGLFunctions_3_3_Core>)
