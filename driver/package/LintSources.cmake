# The build step of opencl_tidy_enable. Only at build time are a target's
# sources all known, and the generated ones there.
cmake_minimum_required(VERSION 3.20...3.25)

list(FILTER SOURCES INCLUDE REGEX "\\.(c|C|cc|cpp|CPP|cxx|c\\+\\+)$")
list(FILTER SOURCES EXCLUDE REGEX "/CMakeFiles/")
set(files)
foreach(source IN LISTS SOURCES)
  cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${SOURCE_DIR}"
    OUTPUT_VARIABLE file)
  if(NOT EXISTS "${file}")
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${BINARY_DIR}"
      OUTPUT_VARIABLE file)
  endif()
  list(APPEND files "${file}")
endforeach()
if(NOT files)
  message(FATAL_ERROR "opencl_tidy_enable: the target has no C or C++ source")
endif()

execute_process(COMMAND "${PROGRAM}" ${OPTIONS} -p "${DATABASE}" ${files}
  RESULT_VARIABLE status)
if(NOT status EQUAL 0)
  message(FATAL_ERROR "opencl-tidy ended with status ${status}")
endif()
