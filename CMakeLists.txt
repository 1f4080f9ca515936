cmake_minimum_required(VERSION 3.25)
project(opencl-tidy VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Static analyzer for OpenCL host code")

option(OPENCL_TIDY_ANALYZER "Build the analyzer, which needs LLVM and Clang" ON)
option(OPENCL_TIDY_VERIFIER "Build opencl-verify" ON)
option(OPENCL_TIDY_TESTS "Build the tests" ON)
option(OPENCL_TIDY_ASSERTIONS "Keep assertions in an optimised build" OFF)
option(OPENCL_TIDY_STATIC_CLANG "Link Clang into opencl-tidy" ON)
set(OPENCL_TIDY_LLVM_VERSION 19 CACHE STRING "Major version of LLVM to use")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_FLAGS_RELEASE -O2)
if(NOT OPENCL_TIDY_ASSERTIONS)
  string(APPEND CMAKE_CXX_FLAGS_RELEASE " -DNDEBUG")
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
include(GNUInstallDirs)

add_compile_options(-Wall -Wextra -Wno-missing-field-initializers)
include_directories(${PROJECT_SOURCE_DIR})

find_program(CCACHE_PROGRAM ccache)
if(CCACHE_PROGRAM AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # ccache passes on precompiled headers unless it is told that they are safe.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env
    CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE_PROGRAM})
  add_compile_options(
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
endif()

add_subdirectory(suppress)
if(OPENCL_TIDY_VERIFIER)
  add_subdirectory(runtime-verify)
endif()
if(OPENCL_TIDY_ANALYZER)
  # Asking for the version keeps any other LLVM on the machine out. Each series
  # of releases is numbered MAJOR.1.
  find_package(Clang ${OPENCL_TIDY_LLVM_VERSION}.1 REQUIRED CONFIG
    HINTS /usr/lib/llvm-${OPENCL_TIDY_LLVM_VERSION})
  # The default linker takes several times as long over Clang's archives.
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=gold OPENCL_TIDY_HAS_GOLD)
  add_subdirectory(checks)
  add_subdirectory(driver)
  add_subdirectory(driver/editors)
endif()
add_subdirectory(driver/package)
if(OPENCL_TIDY_TESTS)
  enable_testing()
  add_subdirectory(test)
endif()
