cmake_minimum_required(VERSION 3.30)
project(skiff VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_COMPILER_LAUNCHER ccache)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/layer.cmake)

skiff_layer(base src/base USES simdutf)
set_source_files_properties(src/base/version.cpp PROPERTIES COMPILE_DEFINITIONS SKIFF_VERSION="${PROJECT_VERSION}")
skiff_layer(url src/url USES skiff_base icuuc psl)
skiff_layer(observe src/observe USES skiff_url pcre2-8)

include(cmake/host.cmake)
include(cmake/protocol.cmake)
include(cmake/engine.cmake)
include(cmake/web_dependencies.cmake)
include(cmake/tests.cmake)
include(cmake/fuzz.cmake)
include(cmake/bench.cmake)
