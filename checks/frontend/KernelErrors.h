// Collects the errors in a kernel's source, and tells whether any device could
// still compile it.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_KERNELERRORS_H
#define OPENCL_TIDY_CHECKS_FRONTEND_KERNELERRORS_H

#include "checks/frontend/Uncertainty.h"
#include "clang/Frontend/CompilerInstance.h"

namespace ocltidy::frontend {

class ErrorCollector : public clang::DiagnosticConsumer {
public:
  /// Of the first error, with its line.
  std::string Message;
  std::vector<clang::SourceLocation> Places;
  Assumptions Remedies;

  /// The first error, if nothing could excuse it. Later ones may follow from
  /// it.
  ir::KernelFault findFault(clang::CompilerInstance &Compiler,
                            const Uncertainty &Unknowns,
                            const ir::KernelRequest &Request) const;

private:
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Of the first error.
  unsigned Id = 0;
  std::string Text;
};

} // namespace ocltidy::frontend

#endif
