// Turns Clang's types into the IR's.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_TYPES_H
#define OPENCL_TIDY_CHECKS_FRONTEND_TYPES_H

#include "checks/frontend/Locations.h"
#include "checks/frontend/Uncertainty.h"
#include "checks/ir/Module.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include <functional>

namespace ocltidy::frontend {

class Types {
public:
  /// Yields the key of a function, and has its body lowered.
  using FunctionUse =
      std::function<llvm::StringRef(const clang::FunctionDecl &)>;

  Types(ir::Module &Out, clang::ASTContext &Context, Locations &Places,
        const Uncertainty *Unknowns, FunctionUse Use);

  /// \p T with the fields of the record that it is, holds or points to.
  const ir::Type *lower(clang::QualType T);
  const ir::Field *field(const clang::FieldDecl &Field);
  /// Null for a virtual base.
  const ir::Field *base(const clang::CXXRecordDecl &Derived,
                        const clang::CXXBaseSpecifier &Base);
  /// Another build may give `#define REAL float` another type, so no fix may
  /// write the type's own name.
  void noteTypeMacros(const clang::Preprocessor &PP);

private:
  /// Leaves out fields, which would pull in every type that is reachable.
  ir::Type *outline(clang::QualType T);
  void classify(clang::QualType T, ir::Type &Result);
  bool classifyByTypedef(clang::QualType T, ir::Type &Result);
  bool classifyLibraryClass(clang::QualType T,
                            const clang::CXXRecordDecl &Class,
                            ir::Type &Result);
  void addFields(const ir::Type &Outlined);
  void addArguments(const clang::CXXRecordDecl &Class, ir::Type &Result);
  void addMethods(const clang::CXXRecordDecl &Class, ir::Type &Result);
  llvm::ArrayRef<const ir::Field *> fields(const clang::RecordDecl &Record);
  bool isUncertain(clang::QualType T) const;
  std::string spell(clang::QualType T) const;

  ir::Module &Out;
  clang::ASTContext &Context;
  Locations &Places;
  const Uncertainty *Unknowns;
  FunctionUse Use;
  clang::PrintingPolicy Policy;
  llvm::DenseMap<const clang::Type *, ir::Type *> Lowered;
  llvm::DenseMap<const ir::Type *,
                 std::pair<ir::Type *, const clang::RecordDecl *>>
      WithoutFields;
  llvm::DenseMap<const clang::RecordDecl *, llvm::ArrayRef<const ir::Field *>>
      FieldLists;
  llvm::DenseMap<const void *, const ir::Field *> Fields;
  llvm::StringSet<> BehindMacros;
};

} // namespace ocltidy::frontend

#endif
