# opencl-verify links no LLVM: GPU machines rarely have it, and drivers load
# their own.
find_package(OpenCL REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)
find_path(LIBDW_INCLUDE_DIR elfutils/libdw.h REQUIRED)

function(read_embedded variable path)
  file(READ ${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endfunction()

read_embedded(PROBE_SOURCE ${PROJECT_SOURCE_DIR}/kernels/probe.cl)
read_embedded(REPRODUCER_PRELUDE
  ${CMAKE_CURRENT_SOURCE_DIR}/report/ReproducerPrelude.c)
configure_file(Embedded.cpp.in Embedded.cpp @ONLY)

add_library(OpenCLVerifyCommon OBJECT format/ElementType.cpp
  replay/ErrorNames.cpp trace/Board.cpp trace/Libdw.cpp trace/SourceLines.cpp)
target_compile_definitions(OpenCLVerifyCommon PRIVATE
  CL_TARGET_OPENCL_VERSION=300)
target_include_directories(OpenCLVerifyCommon SYSTEM PUBLIC
  ${OpenCL_INCLUDE_DIRS} ${LIBDW_INCLUDE_DIR})
target_link_libraries(OpenCLVerifyCommon PUBLIC ${CMAKE_DL_LIBS})

# The part of `opencl-verify run` that lives in the user's program. It does not
# link the loader, which must stay the program's choice.
file(GLOB_RECURSE layer_sources CONFIGURE_DEPENDS layer/*.cpp)
add_library(OpenCLVerifyLayer MODULE ${layer_sources})
target_compile_definitions(OpenCLVerifyLayer PRIVATE
  CL_TARGET_OPENCL_VERSION=300)
target_compile_options(OpenCLVerifyLayer PRIVATE -Wno-deprecated-declarations)
target_link_libraries(OpenCLVerifyLayer PRIVATE OpenCLVerifyCommon)
# A call passes through half a dozen files on its way to the driver.
include(CheckIPOSupported)
check_ipo_supported(RESULT has_lto LANGUAGES CXX)
set_target_properties(OpenCLVerifyLayer PROPERTIES
  INTERPROCEDURAL_OPTIMIZATION_RELEASE ${has_lto})
# The program searches each library that is preloaded for each of its symbols.
target_link_options(OpenCLVerifyLayer PRIVATE -static-libstdc++
  LINKER:--gc-sections LINKER:-z,nodelete
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/layer/Exports.map)

add_executable(opencl-verify
  Main.cpp
  ReplayCommand.cpp
  RunCommand.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/Embedded.cpp
  format/FindingsFile.cpp
  format/Step.cpp
  plan/Box.cpp
  plan/CommandQueue.cpp
  plan/Emitter.cpp
  plan/HostMemory.cpp
  plan/ImageShape.cpp
  plan/Lowering.cpp
  plan/ObjectTable.cpp
  plan/Observer.cpp
  plan/Pattern.cpp
  plan/Plan.cpp
  plan/Programs.cpp
  plan/References.cpp
  plan/RunPrograms.cpp
  plan/ops/Buffers.cpp
  plan/ops/Host.cpp
  plan/ops/Images.cpp
  plan/ops/Inspection.cpp
  plan/ops/Kernels.cpp
  plan/ops/Queues.cpp
  replay/Child.cpp
  replay/CompareData.cpp
  replay/Devices.cpp
  replay/Executor.cpp
  replay/Judge.cpp
  replay/Replay.cpp
  report/Hiding.cpp
  report/Reproducer.cpp
  report/TextReport.cpp
  trace/Aim.cpp
  trace/Conclusion.cpp
  trace/Observations.cpp
  trace/Program.cpp
  trace/Statement.cpp)
target_compile_definitions(opencl-verify PRIVATE
  CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_2_APIS)
file(RELATIVE_PATH bin_to_lib
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(SOURCE trace/Program.cpp PROPERTY COMPILE_DEFINITIONS
  OPENCL_TIDY_LAYER="$<TARGET_FILE_NAME:OpenCLVerifyLayer>"
  OPENCL_TIDY_BIN_TO_LIB="${bin_to_lib}")
add_dependencies(opencl-verify OpenCLVerifyLayer)
# Optimising the option parser takes seconds and gains nothing.
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS OPENCL_TIDY_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O0)
target_link_libraries(opencl-verify PRIVATE OpenCLVerifyCommon
  OpenCLTidySuppress OpenCL::OpenCL nlohmann_json::nlohmann_json CLI11::CLI11)

# It starts sooner, which counts towards the overhead of `run`, and can be
# carried to a machine with an older C++ library.
target_link_options(opencl-verify PRIVATE -static-libstdc++ -static-libgcc
  LINKER:--gc-sections)

install(TARGETS opencl-verify COMPONENT verifier)
install(TARGETS OpenCLVerifyLayer
  DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT verifier)
