# The host, `skiff`. Each layer may use only those before it.

skiff_layer(io src/host/io USES skiff_base)
skiff_layer(net src/host/net USES skiff_io skiff_url curl ssl crypto psl z zstd brotlidec)
skiff_layer(store src/host/store USES skiff_net)
skiff_layer(cdp src/host/cdp USES skiff_io)
skiff_layer(browser src/host/browser USES skiff_cdp skiff_store skiff_observe)
skiff_layer(driver src/host/driver USES skiff_browser)
# libpng, which comes with cairo, is linked statically so that it costs nothing at start.
skiff_layer(tools src/host/tools USES skiff_driver ${CMAKE_PREFIX_PATH}/lib/libpng16.a z)
skiff_layer(script src/host/script USES skiff_tools)
skiff_layer(agent src/host/agent USES skiff_script)
skiff_layer(serve src/host/serve USES skiff_agent)
# Expat is linked statically for the same reason.
skiff_layer(batch src/host/batch USES skiff_script ${CMAKE_PREFIX_PATH}/lib/libexpat.a)
skiff_layer(cli src/host/cli USES skiff_serve skiff_batch)

add_executable(skiff src/host/cli/main.cpp)
skiff_configure(skiff FALSE)
target_link_libraries(skiff PRIVATE skiff_cli)

# Each scripts/NAME.js that the host runs in pages becomes skiff::scripts::NAME in "host/scripts.h".
file(GLOB_RECURSE page_scripts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/host/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_scripts})
set(constants "")
foreach(script ${page_scripts})
  get_filename_component(name ${script} NAME_WE)
  file(READ ${script} source)
  string(APPEND constants "inline constexpr std::string_view ${name} = R\"script(${source})script\";\n")
endforeach()
file(CONFIGURE OUTPUT host_generated/host/scripts.h @ONLY
     CONTENT "#pragma once\n#include <string_view>\nnamespace skiff::scripts {\n@constants@}\n")
target_include_directories(skiff_driver SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/host_generated)
