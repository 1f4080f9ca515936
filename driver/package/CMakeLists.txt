# What is installed, and how CPack splits it into two Debian packages. The
# verifier installs its own files, as the component "verifier".

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The opencl-tidy project")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Each package has a summary of its own, in the first line of its description.
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "")
# The packages' folders must be readable whatever the builder's umask is.
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE
  WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_VERIFIER_PACKAGE_NAME opencl-verify)
set(CPACK_DEBIAN_VERIFIER_DESCRIPTION
  "Confirms the findings of opencl-tidy on an OpenCL device
Replays each finding, with and without its fix. Needs no LLVM.")
# shlibdeps cannot see a library that is loaded on demand.
set(CPACK_DEBIAN_VERIFIER_PACKAGE_DEPENDS libdw1)
# Not recommended, because PoCL would bring LLVM to a machine that has a GPU.
set(CPACK_DEBIAN_VERIFIER_PACKAGE_SUGGESTS opencl-icd)

if(OPENCL_TIDY_ANALYZER)
  set(CPACK_DEBIAN_ANALYZER_PACKAGE_NAME opencl-tidy)
  set(CPACK_DEBIAN_ANALYZER_DESCRIPTION "${PROJECT_DESCRIPTION}
Holds opencl-tidy, a plugin for clang-tidy ${LLVM_VERSION_MAJOR}, and opencl-clangd and
opencl-clang-tidy for editors.")
  # shlibdeps cannot see that Clang's builtin headers are read at run time, and
  # may lose libLLVM behind the link to it that belongs to llvm-dev.
  set(CPACK_DEBIAN_ANALYZER_PACKAGE_DEPENDS
    "libclang-common-${LLVM_VERSION_MAJOR}-dev, libllvm${LLVM_VERSION_MAJOR}")
  string(JOIN ", " CPACK_DEBIAN_ANALYZER_PACKAGE_RECOMMENDS
    "opencl-verify (= ${PROJECT_VERSION})" opencl-headers
    "pocl-opencl-icd | opencl-icd")
  set(CPACK_DEBIAN_ANALYZER_PACKAGE_SUGGESTS clang-tidy-${LLVM_VERSION_MAJOR})

  set(programs opencl-tidy opencl-clang-tidy opencl-clangd OpenCLTidy)
  # They are tied to the LLVM that built them, wherever it lives.
  set_target_properties(${programs} PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
  install(TARGETS ${programs} EXPORT OpenCLTidyTargets COMPONENT analyzer
    LIBRARY DESTINATION ${CMAKE_INSTALL_LIBDIR} COMPONENT analyzer)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs/ TYPE DOC COMPONENT analyzer)

  include(CMakePackageConfigHelpers)
  write_basic_package_version_file(OpenCLTidyConfigVersion.cmake
    COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
  set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/OpenCLTidy)
  install(EXPORT OpenCLTidyTargets NAMESPACE OpenCLTidy::
    DESTINATION ${package_dir} COMPONENT analyzer)
  install(FILES OpenCLTidyConfig.cmake LintSources.cmake
    ${CMAKE_CURRENT_BINARY_DIR}/OpenCLTidyConfigVersion.cmake
    DESTINATION ${package_dir} COMPONENT analyzer)
endif()

include(CPack)
