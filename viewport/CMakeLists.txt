bw_layer(bw_overlay FOLDERS overlay USES bw_picking)
