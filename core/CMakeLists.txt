bw_layer(bw_geometry GEOMETRY FOLDERS base math mesh shapes spatial USES TBB::tbb)
bw_layer(bw_core FOLDERS command document io USES bw_geometry)
bw_layer(bw_select GEOMETRY FOLDERS select USES bw_core)
bw_layer(bw_edits FOLDERS edits USES bw_core bw_select)
