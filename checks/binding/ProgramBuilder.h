// Turns the text and the options that the host gives a program into a parsed
// one.

#ifndef OPENCL_TIDY_CHECKS_BINDING_PROGRAMBUILDER_H
#define OPENCL_TIDY_CHECKS_BINDING_PROGRAMBUILDER_H

#include "checks/binding/Kernels.h"

namespace ocltidy::binding {

class ProgramBuilder {
public:
  ProgramBuilder(ir::KernelCompiler &Compiler, KernelFiles &Files)
      : Compiler(Compiler), Files(Files) {}

  /// Null, with the reason in \p Why, where a file cannot be had. Without
  /// \p Host, headers are looked for only beside the files.
  const CompiledProgram *compile(llvm::ArrayRef<eval::Piece> Source,
                                 const eval::Text *Options,
                                 const ir::Module *Host, std::string &Why);

private:
  ir::KernelCompiler &Compiler;
  KernelFiles &Files;
  std::map<std::pair<ir::KernelRequest, const ir::Node *>, CompiledProgram>
      Programs;
};

KernelInfo lookUp(const CompiledProgram &Program, llvm::StringRef Name,
                  bool OnlyKernel = false);

} // namespace ocltidy::binding

#endif
