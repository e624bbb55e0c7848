# Each layer is a library of its own, so that a dependency in the wrong direction fails to link.

add_library(bw_settings INTERFACE)
target_include_directories(bw_settings INTERFACE "${PROJECT_SOURCE_DIR}")
target_link_libraries(bw_settings INTERFACE Qt6::Core glm::glm)
# Qt's `emit` macro would rename a method in oneTBB's headers.
target_compile_definitions(bw_settings INTERFACE QT_NO_EMIT GLM_FORCE_CTOR_INIT)

# bw_batch(FOLDER SOURCE...) groups a folder's sources for unity builds. Batches never span
# folders, so private names need only be unique within one.
function(bw_batch folder)
    string(MAKE_C_IDENTIFIER "${folder}" name)
    list(FILTER ARGN INCLUDE REGEX "\\.cpp$")
    set(count 0)
    foreach(source IN LISTS ARGN)
        math(EXPR batch "${count} / 24")
        math(EXPR count "${count} + 1")
        set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${name}_${batch})
    endforeach()
endfunction()

# bw_sources(TARGET FOLDER...) adds the sources that lie directly in each folder.
function(bw_sources target)
    foreach(folder IN LISTS ARGN)
        file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp" "${folder}/*.h")
        target_sources(${target} PRIVATE ${sources})
        bw_batch(${folder} ${sources})
    endforeach()
    set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# bw_precompile(TARGET HEADER...) precompiles the headers that every layer uses, and those given.
function(bw_precompile target)
    target_precompile_headers(${target} PRIVATE
        <algorithm> <array> <functional> <map> <memory> <mutex> <optional> <span> <unordered_map>
        <variant> <vector> <glm/glm.hpp> <QHash> <QJsonArray> <QJsonObject> <QObject> <QString>
        ${ARGN})
endfunction()

# bw_layer(NAME FOLDERS folder... [USES library...] [PRECOMPILE header...] [MOC] [GEOMETRY])
# GEOMETRY marks a layer that is too slow to use unless it is optimised.
function(bw_layer name)
    cmake_parse_arguments(PARSE_ARGV 1 layer "MOC;GEOMETRY" "" "FOLDERS;USES;PRECOMPILE")
    add_library(${name} STATIC)
    bw_sources(${name} ${layer_FOLDERS})
    bw_precompile(${name} ${layer_PRECOMPILE})
    target_link_libraries(${name} PUBLIC bw_settings ${layer_USES})
    set_target_properties(${name} PROPERTIES AUTOMOC ${layer_MOC})
    if(layer_GEOMETRY)
        target_compile_options(${name} PRIVATE $<$<CONFIG:Quick>:-O2>)
    endif()
endfunction()
