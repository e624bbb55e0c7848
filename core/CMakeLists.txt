find_library(BW_UNISTRING unistring REQUIRED)
find_package(Iconv REQUIRED) # For a static libunistring.
bw_layer(bw_geometry GEOMETRY FOLDERS base math mesh shapes spatial
         USES TBB::tbb FastFloat::fast_float ${BW_UNISTRING} Iconv::Iconv)
# windows.h makes macros of plain words, such as `near`.
set_source_files_properties(base/SystemWindows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
bw_layer(bw_model GEOMETRY FOLDERS io/model USES bw_geometry)
bw_layer(bw_ops GEOMETRY FOLDERS ops ops/edges ops/editing ops/faces ops/knife ops/meshes
         ops/modifiers ops/vertices USES bw_geometry)
bw_layer(bw_csg GEOMETRY FOLDERS csg csg/trim USES bw_ops)
bw_layer(bw_recipe GEOMETRY FOLDERS recipe USES bw_csg)
bw_layer(bw_core FOLDERS commands/registry document USES bw_recipe)
bw_layer(bw_io GEOMETRY FOLDERS io io/map io/native io/recovery USES bw_core bw_model)
bw_layer(bw_merge FOLDERS io/merge USES bw_io)
bw_layer(bw_select GEOMETRY FOLDERS select USES bw_core bw_transform)
bw_layer(bw_transform GEOMETRY FOLDERS transform USES bw_core)
bw_layer(bw_sculpt GEOMETRY FOLDERS sculpt USES bw_select bw_transform)
find_package(PNG REQUIRED)
find_library(BW_STB stb REQUIRED)
find_path(BW_STB_HEADERS stb/stb_image.h REQUIRED)
find_library(BW_WEBP webp REQUIRED)
bw_layer(bw_pixels FOLDERS io/pixels USES bw_geometry PNG::PNG ${BW_STB} ${BW_WEBP})
target_include_directories(bw_pixels SYSTEM PUBLIC "${BW_STB_HEADERS}")
bw_layer(bw_export GEOMETRY FOLDERS io/exporting USES bw_io bw_pixels bw_transform)
bw_layer(bw_commands FOLDERS commands commands/carving commands/entities commands/files
         commands/history commands/mesh commands/paths commands/prefabs commands/scene
         commands/sculpt commands/surface commands/targets
         USES bw_core bw_export bw_io bw_merge bw_transform bw_sculpt bw_select)

bw_layer(bw_level GEOMETRY FOLDERS level level/check level/graph USES bw_core)

# Only this program links Assimp. Whatever loads models starts it, and finds it beside itself.
find_package(assimp REQUIRED)
find_package(meshoptimizer REQUIRED)
add_executable(blockwright-import)
bw_sources(blockwright-import io/importer)
bw_precompile(blockwright-import plain)
target_link_libraries(blockwright-import PRIVATE bw_model assimp::assimp
                      meshoptimizer::meshoptimizer)
add_dependencies(bw_io blockwright-import)
