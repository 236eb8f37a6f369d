# One GoogleTest program per folder of tests/unit, named after the layer that it tests.

add_custom_target(unit_tests)
file(GLOB test_folders CONFIGURE_DEPENDS LIST_DIRECTORIES true ${PROJECT_SOURCE_DIR}/tests/unit/*)
foreach(folder ${test_folders})
  get_filename_component(layer ${folder} NAME)
  if(NOT TARGET skiff_${layer})
    continue()
  endif()
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${layer}_test EXCLUDE_FROM_ALL ${sources})
  string(REGEX MATCH "^(runtime|js|web|page|devtools|process)$" is_engine ${layer})
  skiff_configure(${layer}_test "${is_engine}")
  target_include_directories(${layer}_test PRIVATE ${PROJECT_SOURCE_DIR}/tests/unit)
  target_link_libraries(${layer}_test PRIVATE skiff_${layer} gtest_main gtest)
  set_target_properties(${layer}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  add_dependencies(unit_tests ${layer}_test)
endforeach()

# It starts skiff-engine from its own folder.
add_executable(cdp_pipe EXCLUDE_FROM_ALL tests/support/cdp_pipe.cpp)
skiff_configure(cdp_pipe FALSE)
target_link_libraries(cdp_pipe PRIVATE skiff_browser)
add_dependencies(unit_tests cdp_pipe)
