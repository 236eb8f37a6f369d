# Libraries and generated tables that parts of the web layer need.

target_link_libraries(skiff_web PUBLIC crypto expat z)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS scripts/generate-entities.js)
execute_process(
  COMMAND node ${PROJECT_SOURCE_DIR}/scripts/generate-entities.js ${PROJECT_BINARY_DIR}/generated/html_entities.inc
  COMMAND_ERROR_IS_FATAL ANY)
