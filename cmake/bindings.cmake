# Generates the bindings while configuring, because which files there are depends on the lists.

file(GLOB_RECURSE binding_inputs CONFIGURE_DEPENDS
     ${PROJECT_SOURCE_DIR}/src/engine/web/*.js ${PROJECT_SOURCE_DIR}/scripts/bindings/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${binding_inputs} ${PROJECT_SOURCE_DIR}/package-lock.json)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/generated)
execute_process(
  COMMAND ${CMAKE_PREFIX_PATH}/bin/node ${PROJECT_SOURCE_DIR}/scripts/bindings/generate.js
          ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/generated
  COMMAND_ERROR_IS_FATAL ANY)
file(GLOB generated_bindings ${PROJECT_BINARY_DIR}/generated/bindings/*.cpp)
target_sources(skiff_web PRIVATE ${generated_bindings})
