// Decides which declarations of a translation unit enter its module, and
// gives them the keys that link modules together.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_MODULEBUILDER_H
#define OPENCL_TIDY_CHECKS_FRONTEND_MODULEBUILDER_H

#include "checks/frontend/Locations.h"
#include "checks/frontend/Types.h"
#include "clang/AST/Mangle.h"
#include <deque>

namespace ocltidy::frontend {

class ModuleBuilder {
public:
  /// \p Unknowns is null for host code.
  ModuleBuilder(clang::ASTContext &Context, const clang::Preprocessor &PP,
                const Uncertainty *Unknowns);

  std::unique_ptr<ir::Module> build() &&;

  /// Each of these has the definition lowered too, if it is the user's.
  llvm::StringRef use(const clang::FunctionDecl &Function);
  llvm::StringRef use(const clang::VarDecl &Global);
  const ir::Callee *callee(const clang::FunctionDecl &Function);

  /// A lambda goes by the name of the variable that it initialises.
  void nameLambda(const clang::VarDecl &Variable);
  llvm::StringRef nameOf(const clang::FunctionDecl &Function);

  ir::Module &module() { return *Out; }
  clang::ASTContext &context() { return Context; }
  Locations &places() { return Places; }
  Types &types() { return TypeTable; }
  const Uncertainty *unknowns() const { return Unknowns; }

private:
  void collect(const clang::Decl &D);

  std::unique_ptr<ir::Module> Out = std::make_unique<ir::Module>();
  clang::ASTContext &Context;
  const Uncertainty *Unknowns;
  Locations Places;
  Types TypeTable;
  clang::ASTNameGenerator Mangler;
  llvm::DenseMap<const clang::Decl *, llvm::StringRef> Keys;
  llvm::DenseMap<const clang::Decl *, const ir::Callee *> Callees;
  llvm::DenseMap<const clang::DeclContext *, llvm::StringRef> LambdaNames;
  std::deque<const clang::ValueDecl *> Worklist;
};

} // namespace ocltidy::frontend

#endif
