# What hides a finding, for the analyzer and the verifier alike, so without LLVM.
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
add_library(OpenCLTidySuppress STATIC Anchor.cpp Baseline.cpp NoLint.cpp)
target_include_directories(OpenCLTidySuppress SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
