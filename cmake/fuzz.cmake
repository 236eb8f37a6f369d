# The targets of tests/fuzz: as property tests in the unit test programs, and as libFuzzer programs.

target_sources(tools_test PRIVATE tests/fuzz/target.cpp tests/fuzz/channel.cpp tests/fuzz/cookies.cpp
               tests/fuzz/policy.cpp tests/fuzz/receipts.cpp tests/fuzz/url.cpp)
target_sources(web_test PRIVATE tests/fuzz/target.cpp tests/fuzz/css.cpp tests/fuzz/html.cpp)
target_include_directories(web_test PRIVATE tests/unit/web)

# Never built: it gives clang-tidy a command for the file.
add_library(fuzz_main OBJECT EXCLUDE_FROM_ALL tests/fuzz/main.cpp)
skiff_configure(fuzz_main FALSE)
target_compile_definitions(fuzz_main PRIVATE FUZZ_TARGET=url_target)

# Compiles the files that match the patterns with sanitizers and coverage. A program takes these in the place
# of their namesakes in the libraries, and all else from there, which spares a second build of the whole tree.
function(skiff_instrument name flags)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  add_library(${name} OBJECT EXCLUDE_FROM_ALL ${sources})
  # The shared precompiled headers are for other flags.
  list(FILTER flags EXCLUDE REGEX "include-pch")
  target_compile_options(${name} PRIVATE ${flags} -O1 -D_GLIBCXX_ASSERTIONS -fsanitize=fuzzer-no-link,address,undefined
                         -fno-sanitize=vptr,function -fno-sanitize-recover=all)
  target_include_directories(${name} PRIVATE src tests/unit/web ${PROJECT_BINARY_DIR}/generated)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

skiff_instrument(instrumented_base "${SKIFF_FLAGS}" src/base/*.cpp)
target_precompile_headers(instrumented_base PRIVATE cmake/precompiled.h)
skiff_instrument(instrumented_encodings "${SKIFF_FLAGS}" src/url/decoder.cpp src/url/*encod*.cpp)
target_precompile_headers(instrumented_encodings REUSE_FROM instrumented_base)

function(skiff_fuzzer name layer)
  if(layer STREQUAL web)
    skiff_instrument(instrumented_${name} "${SKIFF_ENGINE_FLAGS}" tests/fuzz/${name}.cpp ${ARGN})
    target_precompile_headers(instrumented_${name} PRIVATE cmake/precompiled_engine.h)
  else()
    skiff_instrument(instrumented_${name} "${SKIFF_FLAGS}" tests/fuzz/${name}.cpp ${ARGN})
    target_precompile_headers(instrumented_${name} REUSE_FROM instrumented_base)
  endif()
  add_executable(${name}_fuzzer EXCLUDE_FROM_ALL tests/fuzz/main.cpp tests/fuzz/target.cpp)
  skiff_configure(${name}_fuzzer FALSE)
  target_compile_definitions(${name}_fuzzer PRIVATE FUZZ_TARGET=${name}_target)
  target_link_libraries(${name}_fuzzer PRIVATE instrumented_${name} instrumented_base instrumented_encodings
                        skiff_${layer} skiff_url)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
  set_target_properties(${name}_fuzzer PROPERTIES EXPORT_COMPILE_COMMANDS OFF
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/fuzz)
endfunction()

skiff_fuzzer(channel cdp src/host/cdp/message.cpp)
skiff_fuzzer(cookies store src/host/net/cookie*.cpp src/host/net/date.cpp src/host/net/site.cpp
             src/host/store/state_json.cpp)
skiff_fuzzer(policy tools src/host/tools/governed/policy.cpp src/host/tools/governed/audit.cpp src/host/tools/shape.cpp
             src/host/store/digest.cpp)
skiff_fuzzer(receipts tools src/host/tools/bridge/receipts.cpp src/host/tools/bridge/workflow.cpp
             src/host/store/digest.cpp)
skiff_fuzzer(url url src/url/*url*.cpp src/url/host.cpp src/url/http_syntax.cpp src/url/mime_type.cpp src/url/origin.cpp)
skiff_fuzzer(html web src/engine/web/html/parser/*.cpp)
set(css src/engine/web/css)
skiff_fuzzer(css web ${css}/syntax/*.cpp ${css}/values/*.cpp ${css}/properties/*.cpp ${css}/selectors/selector*.cpp
             ${css}/selectors/pseudo.cpp ${css}/cssom/conditions.cpp ${css}/cssom/*rule*.cpp)
