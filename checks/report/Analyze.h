// The entry point that every front end shares: IR in, findings out.

#ifndef OPENCL_TIDY_CHECKS_REPORT_ANALYZE_H
#define OPENCL_TIDY_CHECKS_REPORT_ANALYZE_H

#include "checks/binding/Catalogue.h"
#include "checks/ir/KernelCompiler.h"
#include "checks/program/Omissions.h"
#include "checks/report/Report.h"
#include "checks/rules/Options.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <string>
#include <vector>

namespace ocltidy {

struct CheckInfo {
  llvm::StringLiteral Name;
  /// One sentence.
  llvm::StringLiteral Summary;
  /// Its findings can be the cause or the effect of another's.
  bool IsSizeCheck;
};

/// Every check, causes before their effects.
llvm::ArrayRef<CheckInfo> allChecks();

/// Two findings that agree in this are one mistake.
inline std::pair<Position, llvm::StringRef> placeOf(const Finding &Found,
                                                    const CheckInfo &Check) {
  return {Found.At, Check.IsSizeCheck ? "" : Check.Name};
}

/// A stage of the analysis that a developer can look at.
enum class Stage : uint8_t { None, IR, Effects, Trace };

/// What a configuration asks for.
struct Policy {
  /// The names of the checks to run.
  std::vector<std::string> Checks;
  Options Config;
};

struct Source {
  const ir::Module *Code = nullptr;
  /// For the findings in its file and its headers.
  const Policy *Wanted = nullptr;
};

struct Request {
  /// The file whose entry points are evaluated, then what they need of others.
  std::vector<Source> Sources;
  program::Omissions LeftOut;
  /// The kernel sources of the whole project; by default, those around the
  /// file.
  const binding::Catalogue *Kernels = nullptr;
  /// The keys of the functions that may be entry points; by default, all.
  std::optional<std::vector<std::string>> Entries;
  bool WantWitnesses = false;
  bool WantWrappers = false;
  Stage Dump = Stage::None;
};

/// Kernel files are read, and looked for, only through \p Files. Keeps no
/// state between calls, so threads may call it at once.
Report analyze(const Request &Job, ir::KernelCompiler &Kernels,
               llvm::vfs::FileSystem &Files);

} // namespace ocltidy

#endif
