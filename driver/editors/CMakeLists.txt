add_executable(opencl-clang-tidy ClangTidy.cpp)
target_link_libraries(opencl-clang-tidy PRIVATE OpenCLTidyModule clangTidyMain)
# Other plugins take clang-tidy's symbols from the program that loads them.
set_target_properties(opencl-clang-tidy PROPERTIES ENABLE_EXPORTS ON)

# Clang's package names the libraries of clangd's remote index, but does not
# look for them. gRPC's own package would insist on its code generators.
if(TARGET clangdRemoteIndexProto)
  foreach(target gRPC::grpc++ protobuf::libprotobuf)
    string(REGEX REPLACE ".*::(lib)?" "" library ${target})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_link_libraries(${target} INTERFACE ${library})
  endforeach()
  target_link_libraries(gRPC::grpc++ INTERFACE grpc gpr absl_synchronization)
endif()

add_executable(opencl-clangd Analyst.cpp Channel.cpp Clangd.cpp Markers.cpp
  Protocol.cpp Relay.cpp Workspace.cpp)
add_dependencies(opencl-clangd opencl-tidy)
# Nothing refers to clangd's refactorings, which register themselves. Their
# target would bring a second, static copy of Clang, so only its file is named.
target_link_libraries(opencl-clangd PRIVATE OpenCLTidyModule OpenCLTidyDriver
  "$<LINK_LIBRARY:WHOLE_ARCHIVE,$<TARGET_FILE:clangDaemonTweaks>>" clangdMain)
# Clang's package names libraries that these programs never call.
target_link_options(opencl-clangd PRIVATE LINKER:--as-needed)

if(OPENCL_TIDY_HAS_GOLD)
  target_link_options(opencl-clang-tidy PRIVATE -fuse-ld=gold)
  target_link_options(opencl-clangd PRIVATE -fuse-ld=gold)
endif()
