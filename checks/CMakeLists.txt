# These libraries leave it to each program which copy of Clang it links: a plugin
# must share that of its host.
add_library(OpenCLTidySharedClang INTERFACE)
target_link_libraries(OpenCLTidySharedClang INTERFACE clang-cpp LLVM)

# Everything from the IR to the findings. No file here sees Clang.
file(GLOB core_sources CONFIGURE_DEPENDS
  api/*.cpp ir/*.cpp symbolic/*.cpp program/*.cpp summary/*.cpp eval/*.cpp
  binding/*.cpp trace/*.cpp models/*.cpp models/library/*.cpp explore/*.cpp
  status/*.cpp rules/*.cpp rules/arguments/*.cpp rules/support/*.cpp
  witness/*.cpp report/*.cpp)
add_library(OpenCLTidyCore STATIC ${core_sources})
target_include_directories(OpenCLTidyCore SYSTEM PUBLIC ${LLVM_INCLUDE_DIRS})
find_path(Z3_INCLUDE_DIR z3++.h REQUIRED)
find_library(Z3_LIBRARY z3 REQUIRED)
target_include_directories(OpenCLTidyCore SYSTEM PRIVATE ${Z3_INCLUDE_DIR})
target_link_libraries(OpenCLTidyCore PRIVATE ${Z3_LIBRARY})
target_precompile_headers(OpenCLTidyCore PRIVATE
  <algorithm> <deque> <functional> <map> <memory> <optional> <set> <string>
  <vector> <llvm/ADT/DenseMap.h> <llvm/ADT/DenseSet.h> <llvm/ADT/STLExtras.h>
  <llvm/ADT/SmallVector.h> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/ADT/StringSet.h> <llvm/Support/Allocator.h> <llvm/Support/Error.h>
  <llvm/Support/FormatVariadic.h> <llvm/Support/JSON.h>
  <llvm/Support/VirtualFileSystem.h>)

file(GLOB frontend_sources CONFIGURE_DEPENDS frontend/*.cpp)
add_library(OpenCLTidyFrontend STATIC ${frontend_sources})
target_link_libraries(OpenCLTidyFrontend PUBLIC OpenCLTidyCore)
target_compile_definitions(OpenCLTidyFrontend PRIVATE
  OPENCL_TIDY_RESOURCE_DIR="${LLVM_LIBRARY_DIR}/clang/${LLVM_VERSION_MAJOR}")
target_precompile_headers(OpenCLTidyFrontend PRIVATE
  <clang/AST/ASTContext.h> <clang/AST/DeclTemplate.h> <clang/AST/ExprCXX.h>
  <clang/AST/RecordLayout.h> <clang/AST/StmtCXX.h>
  <clang/Frontend/CompilerInstance.h> <clang/Frontend/FrontendAction.h>
  <clang/Lex/Preprocessor.h>)

add_subdirectory(tidy)
