# Always part of the build's description, so that the lint reads it. `./dev fuzz` links it.
add_executable(blockwright-fuzz EXCLUDE_FROM_ALL CommandFuzz.cpp Fuzz.cpp)
target_link_libraries(blockwright-fuzz PRIVATE bw_cli)
target_link_options(blockwright-fuzz PRIVATE -fsanitize=fuzzer)
