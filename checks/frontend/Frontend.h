// Turns Clang's AST of host code, and the text of kernels, into IR.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_FRONTEND_H
#define OPENCL_TIDY_CHECKS_FRONTEND_FRONTEND_H

#include "checks/ir/KernelCompiler.h"
#include "checks/ir/Module.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <memory>

namespace clang {
class ASTContext;
class Decl;
class Preprocessor;
} // namespace clang

namespace ocltidy::frontend {

/// Lowers the main file's functions and variables, and what they use from the
/// project's headers.
std::unique_ptr<ir::Module> lowerTranslationUnit(clang::ASTContext &Context,
                                                 const clang::Preprocessor &PP);

/// Whether the IR is the same when the parser skips the body of \p Function.
bool canSkipBody(const clang::Decl &Function);

/// A compiler of OpenCL C that reads included files from \p Files.
std::unique_ptr<ir::KernelCompiler>
makeKernelCompiler(llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files);

} // namespace ocltidy::frontend

#endif
