# Writes OUTPUT, with a case of a StringSwitch for each check's page in FOLDER.
file(GLOB pages RELATIVE ${FOLDER} ${FOLDER}/opencl-*.md)
set(cases "")
foreach(page IN LISTS pages)
  cmake_path(GET page STEM check)
  file(READ ${FOLDER}/${page} text)
  string(APPEND cases ".Case(\"${check}\", R\"page(${text})page\")\n")
endforeach()
file(WRITE ${OUTPUT} "${cases}")
