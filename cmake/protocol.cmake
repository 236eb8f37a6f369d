# Generates "host/protocol.h", the description of CDP, while configuring.

file(GLOB protocol_inputs ${PROJECT_SOURCE_DIR}/scripts/protocol/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${protocol_inputs} ${PROJECT_SOURCE_DIR}/package-lock.json)
execute_process(
  COMMAND ${CMAKE_PREFIX_PATH}/bin/node ${PROJECT_SOURCE_DIR}/scripts/protocol/generate.js
          ${PROJECT_BINARY_DIR}/protocol_generated/host/protocol.h
  COMMAND_ERROR_IS_FATAL ANY)
set_source_files_properties(src/host/cdp/schema.cpp PROPERTIES COMPILE_OPTIONS
                            -isystem${PROJECT_BINARY_DIR}/protocol_generated)
