find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS *.cpp)
add_executable(unit-tests ${unit_sources})
target_link_libraries(unit-tests PRIVATE OpenCLTidyDriver
  OpenCLTidySharedClang GTest::gtest_main)
# Test bodies are slow to optimise and quick to run.
target_compile_options(unit-tests PRIVATE -O0)
target_precompile_headers(unit-tests PRIVATE
  <gtest/gtest.h> <random> <llvm/Support/JSON.h>
  <llvm/Support/VirtualFileSystem.h>)
gtest_discover_tests(unit-tests TEST_PREFIX unit/ DISCOVERY_MODE PRE_TEST)

add_subdirectory(../fuzz fuzz)
add_subdirectory(../property property)
