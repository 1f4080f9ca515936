// How the analysis asks for the IR of kernel source that it found in the host.

#ifndef OPENCL_TIDY_CHECKS_IR_KERNELCOMPILER_H
#define OPENCL_TIDY_CHECKS_IR_KERNELCOMPILER_H

#include "checks/ir/Module.h"
#include <memory>
#include <string>
#include <vector>

namespace ocltidy::ir {

/// The path that locations in the program's own text carry.
inline constexpr llvm::StringLiteral KernelTextPath = "/<kernel source>";

struct KernelRequest {
  std::string Text;
  /// Offsets in Text of digits that stand in for an unknown number.
  std::vector<uint32_t> Placeholders;
  /// The -D, -U and -cl-std options, one to an entry.
  std::vector<std::string> Options;
  std::vector<std::string> IncludeDirectories;
  /// Macros whose value in Options stands in for an unknown one.
  std::vector<std::string> UnknownMacros;
  /// The program may be given further options, which can define any macro.
  bool MoreOptions = false;

  auto operator<=>(const KernelRequest &) const = default;
};

/// An error that no vendor's macro, built-in or leniency could excuse.
struct KernelFault {
  /// Empty where there is none.
  std::string Message;
  std::string File;
  uint32_t Offset = 0, Line = 0, Column = 0;
};

struct KernelProgram {
  /// Null when the compiler could not run.
  std::unique_ptr<Module> Code;
  /// The first error. With one, Code has only the signatures that it spares.
  std::string Error;
  /// The source with its included files pasted in.
  std::string StandaloneText;
  /// The preprocessor's skipped text that an unknown macro could bring back.
  std::string UncertainText;
  KernelFault Fault;
};

class KernelCompiler {
public:
  virtual ~KernelCompiler() = default;
  virtual KernelProgram compile(const KernelRequest &Request) = 0;
};

} // namespace ocltidy::ir

#endif
