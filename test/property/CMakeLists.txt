add_executable(property-tests
  AlgebraTest.cpp ProverTest.cpp RoundTripTest.cpp World.cpp)
target_link_libraries(property-tests PRIVATE OpenCLTidyDriver
  OpenCLTidySharedClang GTest::gtest_main)
target_compile_options(property-tests PRIVATE -O0)
set_source_files_properties(RoundTripTest.cpp PROPERTIES COMPILE_DEFINITIONS
  OPENCL_TIDY_CHECK_TESTS="${PROJECT_SOURCE_DIR}/test/checks")
gtest_discover_tests(property-tests TEST_PREFIX property/
  DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)
