// How one file is compiled, reduced to what a parser needs.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_COMPILECOMMAND_H
#define OPENCL_TIDY_DRIVER_PROJECT_COMPILECOMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace ocltidy::driver {

struct CompileCommand {
  /// Absolute, as is File.
  std::string Directory;
  std::string File;
  /// Its name tells the dialect of the flags; it is never run.
  std::string Compiler = "clang";
  /// The value of -x, where the file's extension does not tell the language.
  std::string Language;
  std::vector<std::string> Flags;
  /// The value of -o, which hints at the program that the file belongs to.
  std::string Output;

  /// Takes the compiler from \p Line, which may start with ccache or its kin,
  /// and adds the rest as flags.
  llvm::Error setCommandLine(llvm::ArrayRef<std::string> Line);

  /// Expands response files, and leaves out the file itself and the flags that
  /// would make a compiler write or print something.
  llvm::Error addFlags(llvm::ArrayRef<std::string> More);

  /// False for assembly, Fortran, CUDA and whatever else a build compiles.
  bool isHostCode() const;
  /// As opposed to C++.
  bool isC() const;

  /// The command line for Clang's driver.
  std::vector<std::string> arguments() const;
  /// Equal for commands that parse alike.
  std::string identity() const;
};

/// Splits \p Line as a POSIX shell would.
std::vector<std::string> splitCommandLine(llvm::StringRef Line);

} // namespace ocltidy::driver

#endif
