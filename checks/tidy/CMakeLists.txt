# An object library, so that a program which links it keeps the registration
# that nothing refers to.
add_library(OpenCLTidyModule OBJECT OpenCLModule.cpp)
target_link_libraries(OpenCLTidyModule PUBLIC OpenCLTidyFrontend
  OpenCLTidySharedClang)

# clang-tidy's own symbols come from the program that loads the plugin.
add_library(OpenCLTidy MODULE)
target_link_libraries(OpenCLTidy PRIVATE OpenCLTidyModule)
target_link_options(OpenCLTidy PRIVATE LINKER:--exclude-libs,ALL)
