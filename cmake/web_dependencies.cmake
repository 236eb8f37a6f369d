# Libraries and generated tables that parts of the web layer need.

target_link_libraries(skiff_web PUBLIC crypto expat z)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/generate-entities.js)
execute_process(
  COMMAND node ${PROJECT_SOURCE_DIR}/scripts/generate-entities.js ${PROJECT_BINARY_DIR}/generated/html_entities.inc
  COMMAND_ERROR_IS_FATAL ANY)

# A tab cannot write fontconfig's cache, and without one each tab would read every font before its first layout.
execute_process(COMMAND ${CMAKE_PREFIX_PATH}/bin/fc-cache /usr/share/fonts /usr/local/share/fonts ${CMAKE_PREFIX_PATH}/fonts
                OUTPUT_QUIET ERROR_QUIET)
set_property(SOURCE src/engine/web/paint/canvas.cpp APPEND PROPERTY INCLUDE_DIRECTORIES ${CMAKE_PREFIX_PATH}/include/freetype2)
