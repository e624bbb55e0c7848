bw_layer(bw_picking GEOMETRY FOLDERS cpu query USES bw_core)
