// Tells the user's code from the libraries that are modelled by signature.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_LIBRARIES_H
#define OPENCL_TIDY_CHECKS_FRONTEND_LIBRARIES_H

#include "clang/AST/DeclCXX.h"
#include <string>

namespace ocltidy::frontend {

/// Whether \p D belongs to the OpenCL C++ bindings, wherever they live.
bool isBinding(const clang::Decl &D);

/// Projects often have a copy of it, which is no code of theirs.
bool isFirstBindingsFile(llvm::StringRef Path);

/// Whether \p D belongs to the bindings or to a system header, other than the
/// thin wrappers of Boost.Compute, which are followed as the user's own are.
bool isLibrary(const clang::Decl &D);

/// Whether \p Function is one of the C or C++ standard library's.
bool isStandard(const clang::FunctionDecl &Function);

/// Whether an object of the library's \p Class can act beyond itself.
bool dispatches(const clang::CXXRecordDecl &Class);

/// Whether the bindings were included with their exceptions turned on.
bool bindingsThrow(const clang::ASTContext &Context);

/// The qualified name without inline namespaces and template arguments.
std::string plainName(const clang::NamedDecl &D);

} // namespace ocltidy::frontend

#endif
