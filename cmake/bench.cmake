# The benchmarks' own programs.

add_executable(measure EXCLUDE_FROM_ALL bench/measure.cpp)
skiff_configure(measure FALSE)
# Shared libraries would split their pages with the program that it measures.
target_link_options(measure PRIVATE -static-libstdc++ -static-libgcc)
set_target_properties(measure PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)
