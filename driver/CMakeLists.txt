file(GLOB driver_sources CONFIGURE_DEPENDS
  support/*.cpp project/*.cpp cache/*.cpp parse/*.cpp report/*.cpp
  report/html/*.cpp run/*.cpp setup/*.cpp)
add_library(OpenCLTidyDriver STATIC ${driver_sources} CommandLine.cpp)
target_link_libraries(OpenCLTidyDriver PUBLIC OpenCLTidyFrontend
  OpenCLTidySuppress $<TARGET_FILE:clangTidy>)
target_compile_definitions(OpenCLTidyDriver PRIVATE
  OPENCL_TIDY_VERSION="${PROJECT_VERSION}")

set(pages_folder ${PROJECT_SOURCE_DIR}/docs/checks)
file(GLOB pages CONFIGURE_DEPENDS ${pages_folder}/opencl-*.md)
add_custom_command(OUTPUT pages/CheckPages.inc
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${pages_folder} -DOUTPUT=pages/CheckPages.inc
    -P ${CMAKE_CURRENT_SOURCE_DIR}/report/EmbedPages.cmake
  DEPENDS ${pages} report/EmbedPages.cmake VERBATIM)
target_sources(OpenCLTidyDriver PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/pages/CheckPages.inc)
# Makes pages/NAME.inc, which holds the file as a string literal.
function(embed path)
  file(READ ${path} text)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  cmake_path(GET path STEM name)
  file(CONFIGURE OUTPUT pages/${name}.inc CONTENT "R\"text(@text@)text\"" @ONLY)
endfunction()
embed(parse/FirstBindings.hpp)
embed(report/html/Style.css)
target_include_directories(OpenCLTidyDriver PRIVATE
  ${CMAKE_CURRENT_BINARY_DIR}/pages)

# Few files see Clang, so its headers are not worth precompiling.
target_precompile_headers(OpenCLTidyDriver PRIVATE
  <map> <llvm/ADT/StringExtras.h> <llvm/ADT/StringMap.h>
  <llvm/Support/CommandLine.h> <llvm/Support/JSON.h>
  <llvm/Support/MemoryBuffer.h> <llvm/Support/VirtualFileSystem.h>)

add_executable(opencl-tidy Main.cpp)
target_link_libraries(opencl-tidy PRIVATE OpenCLTidyDriver)

# With its own copy of Clang the driver starts and forks faster, and needs no
# LLVM where it runs. Clang's targets would bring the shared libLLVM, so only
# their files are named.
if(OPENCL_TIDY_STATIC_CLANG)
  file(GLOB archives ${LLVM_LIBRARY_DIR}/libclang[A-Z]*.a
    ${LLVM_LIBRARY_DIR}/libLLVM[A-Z]*.a)
  list(JOIN archives , archives)
  target_link_libraries(opencl-tidy PRIVATE
    "$<LINK_GROUP:RESCAN,OpenCLTidyFrontend,OpenCLTidyCore,${archives}>" z zstd)
  target_sources(opencl-tidy PRIVATE OldGlibc.cpp)
  target_link_options(opencl-tidy PRIVATE
    LINKER:--gc-sections,--as-needed,--wrap=arc4random)
  if(OPENCL_TIDY_HAS_GOLD)
    target_link_options(opencl-tidy PRIVATE -fuse-ld=gold)
  endif()
else()
  target_link_libraries(opencl-tidy PRIVATE OpenCLTidySharedClang)
endif()
