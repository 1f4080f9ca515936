cmake_minimum_required(VERSION 3.20)
project(user C)
set(SKIPPED_BYTES 1 CACHE STRING "")
find_package(OpenCLTidy 0.1 REQUIRED)

add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)
add_library(other other.c)
add_subdirectory(lib)
opencl_tidy_enable(shifter ${LINT_OPTIONS})
