// What users can tell the analysis about code that it cannot see.

#ifndef OPENCL_TIDY_CHECKS_BINDING_SETTINGS_H
#define OPENCL_TIDY_CHECKS_BINDING_SETTINGS_H

#include "checks/api/Wrappers.h"
#include <string>
#include <vector>

namespace ocltidy::binding {

/// Names the source of programs whose text the analysis cannot follow.
struct ProgramFiles {
  /// A glob over the host file's name and the functions on the call stack.
  std::string Where;
  /// Globs of files, each of which is a program of its own.
  std::vector<std::string> Files;
  std::string BuildOptions;
};

struct Settings {
  /// Further folders that hold kernel files. A relative one is looked for in
  /// the compile directory and in each folder above the source file.
  std::vector<std::string> KernelPath;
  std::vector<ProgramFiles> Programs;
  std::vector<api::Wrapper> Wrappers;
};

} // namespace ocltidy::binding

#endif
