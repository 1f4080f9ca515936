# libFuzzer targets, which `./dev fuzz` builds. Each compiles its reader's few
# sources again, with coverage and sanitizers.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  return()
endif()

add_custom_target(fuzzers)

function(add_fuzzer name main)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/)
  file(GLOB sources ${ARGN})
  add_executable(${name} EXCLUDE_FROM_ALL ${main} ${sources})
  set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
  target_compile_options(${name} PRIVATE
    ${sanitizers} -O1 -gline-tables-only -UNDEBUG)
  target_link_options(${name} PRIVATE ${sanitizers})
  # Lest tools that read the compilation database see each reader twice.
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
  add_dependencies(fuzzers ${name})
endfunction()

add_fuzzer(fuzz-baseline BaselineFuzzer.cpp
  driver/run/Baseline.cpp driver/support/Json.cpp driver/support/TextFile.cpp)
# For what writing a baseline needs, which is linked but never runs.
target_link_libraries(fuzz-baseline PRIVATE OpenCLTidyDriver
  OpenCLTidySharedClang)

add_fuzzer(fuzz-cache CacheFuzzer.cpp
  checks/ir/Serialize.cpp driver/run/ReportBytes.cpp)

add_fuzzer(fuzz-options OptionsFuzzer.cpp
  checks/api/Functions.cpp checks/api/Wrappers.cpp checks/rules/Options.cpp)
foreach(fuzzer fuzz-cache fuzz-options)
  target_include_directories(${fuzzer} SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
  target_link_libraries(${fuzzer} PRIVATE LLVM)
endforeach()

if(OPENCL_TIDY_VERIFIER)
  find_package(nlohmann_json 3.11 REQUIRED)
  add_fuzzer(fuzz-findings FindingsFuzzer.cpp
    runtime-verify/format/*.cpp runtime-verify/plan/*.cpp
    runtime-verify/replay/ErrorNames.cpp)
  target_sources(fuzz-findings PRIVATE
    ${PROJECT_BINARY_DIR}/runtime-verify/Embedded.cpp)
  target_compile_definitions(fuzz-findings PRIVATE
    $<TARGET_PROPERTY:opencl-verify,COMPILE_DEFINITIONS>)
  target_link_libraries(fuzz-findings PRIVATE nlohmann_json::nlohmann_json)
endif()
