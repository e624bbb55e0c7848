find_package(embree 3 QUIET)
if(NOT embree_FOUND)
    return()
endif()

add_executable(blockwright-bench EXCLUDE_FROM_ALL)
bw_sources(blockwright-bench .)
bw_precompile(blockwright-bench geometry)
target_link_libraries(blockwright-bench PRIVATE bw_viewport embree)
add_dependencies(blockwright-bench blockwright)
target_compile_definitions(blockwright-bench PRIVATE
                           BW_BLENDER_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/blender_times.py"
                           BW_MANIFOLD_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/manifold_times.mjs")
# The baseline is compiled as the pickers are, in every kind of build.
target_compile_options(blockwright-bench PRIVATE $<$<CONFIG:Quick>:-O2>)
