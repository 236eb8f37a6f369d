# Compiler settings, and skiff_layer(), which turns a folder into a library.

option(SKIFF_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer")

set(SKIFF_FLAGS -std=c++23 -O2 -DNDEBUG -gline-tables-only -fPIE -fvisibility=hidden -fstack-protector-strong
    -ffunction-sections -fdata-sections -Wall -Wextra -Wno-unused-parameter -Wno-missing-field-initializers -Werror)
# Without --no-fork, mold returns while its output is still open, and running that fails with "Text file busy".
add_link_options(-fuse-ld=mold -pie -pthread LINKER:--no-fork,--as-needed,--gc-sections,-z,relro,-z,now)
if(SKIFF_SANITIZE)
  list(APPEND SKIFF_FLAGS -O1 -fsanitize=address,undefined -fno-sanitize=vptr,function -DSKIFF_SANITIZED)
  add_link_options(-fsanitize=address,undefined)
  # Compiled in, because an engine process has no environment.
  add_library(sanitizer_options OBJECT ${PROJECT_SOURCE_DIR}/cmake/sanitizer_options.cpp)
  target_compile_definitions(sanitizer_options PRIVATE REPORT_PATH="${PROJECT_BINARY_DIR}/sanitizer-report")
endif()

# Precompiles `header` into the environment, under a name made from its content and flags. CMake's own
# precompiled headers hold the checkout's path, which would stop checkouts from sharing ccache entries.
function(skiff_precompile flags_variable header)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(READ ${header} text)
  string(SHA1 key "${text};${${flags_variable}}")
  set(stem ${CMAKE_PREFIX_PATH}/share/skiff/${key})
  file(LOCK ${stem}.lock GUARD FUNCTION)
  if(NOT EXISTS ${stem}.pch)
    file(WRITE ${stem}.h "${text}")
    execute_process(
      COMMAND ${CMAKE_CXX_COMPILER} ${${flags_variable}} -fpch-instantiate-templates -Xclang -fno-pch-timestamp
              -c -x c++-header ${stem}.h -o ${stem}.pch
      COMMAND_ERROR_IS_FATAL ANY)
  endif()
  set(${flags_variable} ${${flags_variable}} "SHELL:-Xclang -include-pch -Xclang ${stem}.pch" PARENT_SCOPE)
endfunction()

# V8 is built without RTTI and exceptions, and so is the code that derives from its classes.
# GCC built it, so it lacks the preserve_most convention that its headers promise Clang without COMPONENT_BUILD.
set(SKIFF_ENGINE_FLAGS ${SKIFF_FLAGS} -fno-rtti -fno-exceptions -DCOMPONENT_BUILD -isystem${CMAKE_PREFIX_PATH}/include/node)
skiff_precompile(SKIFF_ENGINE_FLAGS ${PROJECT_SOURCE_DIR}/cmake/precompiled_engine.h)
skiff_precompile(SKIFF_FLAGS ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)

function(skiff_configure target is_engine)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  get_target_property(type ${target} TYPE)
  if(SKIFF_SANITIZE AND type STREQUAL EXECUTABLE)
    target_link_libraries(${target} PRIVATE sanitizer_options)
  endif()
  if(is_engine)
    target_include_directories(${target} PRIVATE ${PROJECT_BINARY_DIR}/generated)
    target_compile_options(${target} PRIVATE ${SKIFF_ENGINE_FLAGS})
  else()
    target_compile_options(${target} PRIVATE ${SKIFF_FLAGS})
  endif()
endfunction()

# skiff_layer(NAME FOLDER [ENGINE] [USES library...]) makes skiff_NAME from the folder's .cpp files.
function(skiff_layer name folder)
  cmake_parse_arguments(layer "ENGINE" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  if(NOT sources)
    add_library(skiff_${name} INTERFACE)
    target_link_libraries(skiff_${name} INTERFACE ${layer_USES})
    return()
  endif()
  add_library(skiff_${name} STATIC ${sources})
  skiff_configure(skiff_${name} ${layer_ENGINE})
  target_link_libraries(skiff_${name} PUBLIC ${layer_USES})
endfunction()
