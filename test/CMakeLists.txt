if(OPENCL_TIDY_VERIFIER AND EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/verify/CMakeLists.txt)
  add_subdirectory(verify)
endif()
# The rest needs LLVM, which brings lit and FileCheck.
if(NOT OPENCL_TIDY_ANALYZER)
  return()
endif()

add_subdirectory(unit)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
find_program(OPENCL_TIDY_LIT NAMES lit.py lit NAMES_PER_DIR REQUIRED
  HINTS ${LLVM_INSTALL_PREFIX}/build/utils/lit ${LLVM_TOOLS_BINARY_DIR})
configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

# Each lit file is a test of its own, so that ctest can list and pick them.
# Runs side by side would tear the one file in which lit records times.
file(GLOB_RECURSE lit_tests CONFIGURE_DEPENDS
  RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.test checks/*.c checks/*.cpp)
list(FILTER lit_tests EXCLUDE REGEX "(^|/)Inputs/")
foreach(test IN LISTS lit_tests)
  add_test(NAME ${test} COMMAND ${Python3_EXECUTABLE} -B ${OPENCL_TIDY_LIT}
    --verbose --show-unsupported --skip-test-time-recording
    ${CMAKE_CURRENT_BINARY_DIR}/${test})
  set_tests_properties(${test} PROPERTIES
    TIMEOUT 300 SKIP_REGULAR_EXPRESSION "Unsupported Tests")
endforeach()
