# The CMake package of opencl-tidy: find_package(OpenCLTidy).

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(OpenCLTidy_FOUND FALSE)
  set(OpenCLTidy_NOT_FOUND_MESSAGE "OpenCLTidy needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)
include(${CMAKE_CURRENT_LIST_DIR}/OpenCLTidyTargets.cmake)

# opencl_tidy_enable(<target> [<option of opencl-tidy>...])
#
# Adds <target>-opencl-tidy to the default build. It lints the target's C and
# C++ sources once they are built. The driver is used, not <LANG>_CLANG_TIDY,
# because it follows values from file to file and notices a changed kernel.
function(opencl_tidy_enable target)
  if(NOT TARGET ${target})
    message(FATAL_ERROR "opencl_tidy_enable: there is no target '${target}'")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "opencl_tidy_enable needs compile_commands.json, which "
      "only the Ninja and Makefile generators write")
  endif()
  set_target_properties(${target} PROPERTIES EXPORT_COMPILE_COMMANDS ON)

  set(sources "$<TARGET_PROPERTY:${target},SOURCES>")
  add_custom_target(${target}-opencl-tidy ALL
    COMMAND ${CMAKE_COMMAND}
      "-DPROGRAM=$<TARGET_FILE:OpenCLTidy::opencl-tidy>"
      "-DOPTIONS=${ARGN}"
      "-DDATABASE=${CMAKE_BINARY_DIR}"
      "-DSOURCES=$<TARGET_GENEX_EVAL:${target},${sources}>"
      "-DSOURCE_DIR=$<TARGET_PROPERTY:${target},SOURCE_DIR>"
      "-DBINARY_DIR=$<TARGET_PROPERTY:${target},BINARY_DIR>"
      -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/LintSources.cmake
    WORKING_DIRECTORY ${CMAKE_SOURCE_DIR}
    COMMENT "Linting the OpenCL calls of ${target}"
    VERBATIM)
  add_dependencies(${target}-opencl-tidy ${target})
endfunction()
