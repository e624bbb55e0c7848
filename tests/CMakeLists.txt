bw_layer(bw_test_support FOLDERS support USES bw_edits bw_picking Qt6::Gui Qt6::Test)

# bw_tests(FOLDER [USES library...] [PRECOMPILE header...] [WINDOWED]) makes one program of a
# folder, and one CTest test of each Test*.cpp in it. WINDOWED tests run in a QApplication.
function(bw_tests folder)
    cmake_parse_arguments(PARSE_ARGV 1 tests "WINDOWED" "" "USES;PRECOMPILE")
    set(program test_${folder})
    add_executable(${program} main.cpp)
    bw_sources(${program} ${folder})
    bw_precompile(${program} <QTest> ${tests_PRECOMPILE})
    target_link_libraries(${program} PRIVATE bw_test_support ${tests_USES})
    target_compile_options(${program} PRIVATE $<$<CONFIG:Release>:-O1>)
    target_compile_definitions(${program} PRIVATE $<$<BOOL:${tests_WINDOWED}>:BW_WINDOWED_TESTS>)
    set_target_properties(${program} PROPERTIES AUTOMOC ON)

    file(GLOB files CONFIGURE_DEPENDS "${folder}/Test*.cpp")
    foreach(file IN LISTS files)
        cmake_path(GET file STEM class)
        add_test(NAME ${folder}.${class} COMMAND ${program} ${class})
        set_tests_properties(${folder}.${class} PROPERTIES TIMEOUT 300
                             ENVIRONMENT "BW_SOURCE_DIR=${PROJECT_SOURCE_DIR}")
        if(tests_WINDOWED)
            # Windows on one display take the focus and the pointer from each other.
            set_tests_properties(${folder}.${class} PROPERTIES RESOURCE_LOCK display)
        endif()
    endforeach()
endfunction()

bw_tests(core)
bw_tests(picking)
bw_tests(edits)
add_dependencies(test_edits blockwright)
bw_tests(csg)
bw_tests(io)
bw_tests(viewport USES bw_cli)
bw_tests(render WINDOWED USES bw_render Qt6::Widgets)
bw_tests(app WINDOWED USES bw_app PRECOMPILE <QMainWindow> <QOpenGLWidget>)
add_dependencies(test_app blockwright)
bw_tests(ops)

add_subdirectory(bench)
add_subdirectory(fuzz)
