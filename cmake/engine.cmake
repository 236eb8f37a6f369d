# The engine, `skiff-engine`. Each layer may use only those before it.

find_library(V8_LIBRARY NAMES libnode.so.147 REQUIRED)

skiff_layer(runtime src/engine/runtime ENGINE USES skiff_base)
skiff_layer(js src/engine/js ENGINE USES skiff_runtime ${V8_LIBRARY})
skiff_layer(web src/engine/web ENGINE USES skiff_js skiff_runtime skiff_url skiff_observe)
include(cmake/bindings.cmake)
