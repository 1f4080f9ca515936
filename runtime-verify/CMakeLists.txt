# opencl-verify links no LLVM: GPU machines rarely have it, and drivers load
# their own.
find_package(OpenCL REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(CLI11 2.1 REQUIRED)

function(read_embedded variable path)
  file(READ ${path} text)
  set(${variable} "${text}" PARENT_SCOPE)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
endfunction()

read_embedded(PROBE_SOURCE ${PROJECT_SOURCE_DIR}/kernels/probe.cl)
read_embedded(REPRODUCER_PRELUDE
  ${CMAKE_CURRENT_SOURCE_DIR}/report/ReproducerPrelude.c)
configure_file(Embedded.cpp.in Embedded.cpp @ONLY)

add_executable(opencl-verify
  Main.cpp
  ReplayCommand.cpp
  ${CMAKE_CURRENT_BINARY_DIR}/Embedded.cpp
  format/ElementType.cpp
  format/FindingsFile.cpp
  format/Step.cpp
  plan/LowerBuffers.cpp
  plan/LowerHost.cpp
  plan/LowerImages.cpp
  plan/LowerKernels.cpp
  plan/LowerObjects.cpp
  plan/LowerObservations.cpp
  plan/LowerQueue.cpp
  plan/Lowering.cpp
  plan/Plan.cpp
  plan/Programs.cpp
  replay/Child.cpp
  replay/CompareData.cpp
  replay/Devices.cpp
  replay/ErrorNames.cpp
  replay/Executor.cpp
  replay/Judge.cpp
  replay/Replay.cpp
  report/Reproducer.cpp
  report/TextReport.cpp)
target_compile_definitions(opencl-verify PRIVATE
  CL_TARGET_OPENCL_VERSION=300
  CL_USE_DEPRECATED_OPENCL_1_2_APIS)
# Optimising the option parser takes seconds and gains nothing.
set_source_files_properties(Main.cpp PROPERTIES
  COMPILE_DEFINITIONS OPENCL_TIDY_VERSION="${PROJECT_VERSION}"
  COMPILE_OPTIONS -O0)
target_link_libraries(opencl-verify PRIVATE
  OpenCL::OpenCL nlohmann_json::nlohmann_json CLI11::CLI11)

install(TARGETS opencl-verify COMPONENT verifier)
