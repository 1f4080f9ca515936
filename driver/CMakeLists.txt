file(GLOB driver_sources CONFIGURE_DEPENDS
  support/*.cpp project/*.cpp cache/*.cpp parse/*.cpp report/*.cpp run/*.cpp
  setup/*.cpp)
add_library(OpenCLTidyDriver STATIC ${driver_sources} CommandLine.cpp)
target_link_libraries(OpenCLTidyDriver PUBLIC OpenCLTidyFrontend)
target_compile_definitions(OpenCLTidyDriver PRIVATE
  OPENCL_TIDY_VERSION="${PROJECT_VERSION}")
# Only parse/Parser.cpp sees Clang, so its headers are not worth precompiling.
target_precompile_headers(OpenCLTidyDriver PRIVATE
  <map> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/Support/CommandLine.h> <llvm/Support/JSON.h>
  <llvm/Support/MemoryBuffer.h> <llvm/Support/VirtualFileSystem.h>)

add_executable(opencl-tidy Main.cpp)
target_link_libraries(opencl-tidy PRIVATE OpenCLTidyDriver)
