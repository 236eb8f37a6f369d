# The engine, `skiff-engine`. Each layer may use only those before it.

find_library(V8_LIBRARY NAMES libnode.so.147 REQUIRED)

skiff_layer(runtime src/engine/runtime ENGINE USES skiff_base)
skiff_layer(js src/engine/js ENGINE USES skiff_runtime ${V8_LIBRARY} icui18n)
skiff_layer(web src/engine/web ENGINE USES skiff_js skiff_runtime skiff_url skiff_observe icui18n)
include(cmake/bindings.cmake)
skiff_layer(page src/engine/page ENGINE USES skiff_web)
skiff_layer(devtools src/engine/devtools ENGINE USES skiff_page)
skiff_layer(process src/engine/process ENGINE USES skiff_devtools seccomp)

add_executable(skiff-engine src/engine/process/main.cpp)
skiff_configure(skiff-engine TRUE)
target_link_libraries(skiff-engine PRIVATE skiff_process)
# The snapshot refers to the program's functions by position, so each link makes it again.
add_custom_command(TARGET skiff-engine POST_BUILD
                   COMMAND skiff-engine --make-snapshot $<TARGET_FILE:skiff-engine>.snapshot)
