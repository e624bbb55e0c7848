# Language level, warnings, and the tools that keep builds short.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# `Quick` is for the edit-and-test loop: only the geometry layers are optimised.
if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Release, Quick or Debug" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

option(BW_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${BW_WARNINGS_AS_ERRORS})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wnon-virtual-dtor -Woverloaded-virtual
                    -Wno-missing-field-initializers -Wno-psabi)
if(CMAKE_UNITY_BUILD AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC takes a source file in a batch for a header.
    add_compile_options(-Wno-subobject-linkage)
endif()

# Fused multiply-adds would make a pick depend on the processor that it runs on.
add_compile_options(-ffp-contract=off -fno-math-errno)

if(MINGW)
    # Batches have more sections than a plain object file holds. GCC does not align the stack for
    # AVX on Windows (its bug 54412), so moves must not count on that.
    add_compile_options(-Wa,-mbig-obj -Wa,-muse-unaligned-vector-move)
    # GCC 12 puts an inline array of a deduced type into different sections in different files.
    add_link_options(-Wl,--allow-multiple-definition)
    # As on Linux.
    add_link_options(-Wl,--stack,8388608)
elseif(LINUX)
    # Or position-independent code could not inline its own functions.
    add_compile_options(-fno-semantic-interposition)
endif()

set(BW_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
if(BW_SANITIZE)
    add_compile_options(-fsanitize=${BW_SANITIZE} -fno-sanitize-recover=all -g1)
    add_link_options(-fsanitize=${BW_SANITIZE})
    add_compile_definitions(BW_SANITIZED)
endif()

find_program(BW_CCACHE ccache)
if(BW_CCACHE)
    set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env
        "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_DEPEND=1 CCACHE_INODECACHE=1
        CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
        "${BW_CCACHE}")
endif()

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
    # A timestamp in a precompiled header would defeat ccache.
    add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
endif()

find_program(BW_MOLD mold)
if(BW_MOLD AND LINUX)
    add_link_options(-fuse-ld=mold)
endif()
