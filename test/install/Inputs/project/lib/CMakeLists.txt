add_custom_command(OUTPUT generated.c
  COMMAND ${CMAKE_COMMAND} -E touch generated.c)
add_library(shifter shift.c generated.c $<$<PLATFORM_ID:Windows>:absent.c>)
target_sources(shifter PRIVATE offset.c CMakeLists.txt)
target_compile_definitions(shifter PRIVATE SKIPPED_BYTES=${SKIPPED_BYTES})
