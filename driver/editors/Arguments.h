// Tells one of Clang's tools where the builtin headers are. By itself it looks
// beside its executable, and ours may be installed anywhere.

#ifndef OPENCL_TIDY_DRIVER_EDITORS_ARGUMENTS_H
#define OPENCL_TIDY_DRIVER_EDITORS_ARGUMENTS_H

#include "checks/frontend/Resources.h"
#include <string>
#include <vector>

namespace ocltidy::editors {

/// A command line with one more flag: \p ResourceFlag and the folder. It comes
/// first, so that the user's own choice of folder wins.
class Arguments {
public:
  Arguments(int Argc, char **Argv, const char *ResourceFlag)
      : Flag(ResourceFlag + frontend::resourceDirectory()),
        Words(Argv, Argv + Argc + 1) {
    Words.insert(Words.begin() + 1, Flag.data());
  }
  Arguments(const Arguments &) = delete;
  Arguments &operator=(const Arguments &) = delete;

  int count() const { return static_cast<int>(Words.size()) - 1; }
  /// Ends with a null pointer, as main's does.
  char **values() { return Words.data(); }

private:
  std::string Flag;
  std::vector<char *> Words;
};

} // namespace ocltidy::editors

#endif
