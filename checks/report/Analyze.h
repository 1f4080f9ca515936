// The entry point that every front end shares: IR in, findings out.

#ifndef OPENCL_TIDY_CHECKS_REPORT_ANALYZE_H
#define OPENCL_TIDY_CHECKS_REPORT_ANALYZE_H

#include "checks/ir/KernelCompiler.h"
#include "checks/ir/Module.h"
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
};

/// Every check, causes before their effects.
llvm::ArrayRef<CheckInfo> allChecks();

/// A stage of the analysis that a developer can look at.
enum class Stage : uint8_t { None, IR, Effects, Trace };

struct Request {
  /// All that is known of the program, in a stable order.
  std::vector<const ir::Module *> Modules;
  /// The modules to report on, with their headers.
  std::vector<const ir::Module *> Judged;
  /// The names of the checks to run.
  std::vector<std::string> Checks;
  Options Config;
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
