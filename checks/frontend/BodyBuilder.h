// Lowers one function or one initialiser. Its parts are in Statements.cpp,
// Expressions.cpp, Lists.cpp, Calls.cpp and LibraryCalls.cpp.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_BODYBUILDER_H
#define OPENCL_TIDY_CHECKS_FRONTEND_BODYBUILDER_H

#include "checks/frontend/ModuleBuilder.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace ocltidy::frontend {

class BodyBuilder {
public:
  explicit BodyBuilder(ModuleBuilder &Unit)
      : Unit(Unit), Out(Unit.module()), Context(Unit.context()) {}

  const ir::Function *lowerFunction(const clang::FunctionDecl &Function);
  const ir::Global *lowerGlobal(const clang::VarDecl &Global);

private:
  using Nodes = llvm::SmallVector<const ir::Node *, 8>;
  using Arguments = llvm::ArrayRef<const clang::Expr *>;

  /// Deeper trees are cut off, which bounds the stack of all who walk them.
  static constexpr unsigned MaxDepth = 400;

  ir::Node *node(ir::Op Kind, const ir::Type *Ty, clang::SourceLocation Loc,
                 llvm::ArrayRef<const ir::Node *> Operands = {});
  /// A node with the type, place and value category of \p E.
  ir::Node *node(ir::Op Kind, const clang::Expr &E,
                 llvm::ArrayRef<const ir::Node *> Operands = {});
  ir::Node *statement(ir::Op Kind, const clang::Stmt &S,
                      llvm::ArrayRef<const ir::Node *> Operands = {});
  ir::Node *nothing();
  const ir::Type *type(clang::QualType T) { return Unit.types().lower(T); }

  // Statements.cpp
  ir::Node *lower(const clang::Stmt *S);
  ir::Node *truncated(const clang::Stmt &S);
  /// An expression whose value is not used.
  ir::Node *discarded(const clang::Stmt *S);
  ir::Node *lowerStatement(const clang::Stmt &S);
  ir::Node *declare(const clang::VarDecl &Variable);
  ir::Node *declareAll(const clang::DeclStmt &S);
  ir::Node *labelled(ir::Node *Label, const clang::Stmt &S,
                     const clang::Stmt *Next);
  ir::Node *loopCondition(const clang::DeclStmt *Variable,
                          const clang::Expr *Condition);
  llvm::SmallVector<ir::Variable>
  typeParameters(const clang::FunctionDecl &Function);
  Nodes initialisers(const clang::CXXConstructorDecl &Constructor);
  unsigned addLocal(const clang::VarDecl &Variable);
  int64_t labelNumber(const clang::LabelDecl &Label);

  // Expressions.cpp
  ir::Node *lowerExpression(const clang::Expr &E);
  /// Records how \p E is spelled, so that a fix can edit it.
  ir::Node *editable(const clang::Expr &E);
  ir::Node *address(const clang::Expr &E);
  ir::Node *load(const clang::Expr &E, const ir::Node *Address);
  ir::Node *integer(const clang::Expr &E, int64_t Value);
  ir::Node *unknown(const clang::Expr &E);
  /// A temporary that ends with its statement, or with the reference to it.
  ir::Node *materialise(const clang::Expr &E, const clang::Expr &Value,
                        bool IsExtended);
  ir::Node *constantOrUnknown(const clang::Expr &E);
  ir::Node *reference(const clang::Expr &E, const clang::ValueDecl &Target);
  ir::Node *member(const clang::Expr &E, const ir::Node *Record,
                   const ir::Field *Field);
  ir::Node *throughReference(const clang::Expr &E, clang::QualType Declared,
                             ir::Node *Storage);
  ir::Node *self(clang::SourceLocation Loc);
  ir::Node *lowerThis(const clang::Expr &E);
  ir::Node *lowerCast(const clang::CastExpr &E);
  ir::Node *lowerUnary(const clang::UnaryOperator &E);
  ir::Node *lowerBinary(const clang::BinaryOperator &E);
  ir::Node *lowerSizeOf(const clang::UnaryExprOrTypeTraitExpr &E);
  ir::Node *lowerComponent(const clang::ExtVectorElementExpr &E);

  // Lists.cpp
  ir::Node *lowerInitList(const clang::InitListExpr &E);
  ir::Node *lowerLambda(const clang::LambdaExpr &E);

  // Calls.cpp
  ir::Node *lowerCall(const clang::CallExpr &E);
  ir::Node *lowerIndirectCall(const clang::CallExpr &E);
  ir::Node *lowerConstruction(const clang::CXXConstructExpr &E);
  ir::Node *lowerNew(const clang::CXXNewExpr &E);
  ir::Node *argument(const clang::Expr &E);
  ir::Node *copyOf(const clang::Expr &E, const clang::Expr &Source, bool Moves);
  ir::Node *libraryCall(const clang::Expr &E, llvm::StringRef Name,
                        llvm::ArrayRef<const ir::Node *> Operands);

  // LibraryCalls.cpp. Each yields null for a call that is not of its kind.
  ir::Node *expandLibraryCall(const clang::CallExpr &E,
                              const clang::FunctionDecl &Function,
                              Arguments Args);
  ir::Node *expandArrayCall(const clang::CallExpr &E, llvm::StringRef Name,
                            Arguments Args);
  ir::Node *expandPointerCall(const clang::CallExpr &E,
                              const clang::FunctionDecl &Function,
                              Arguments Args);
  /// A call of \p Function with \p Leading, and an element of \p Container that
  /// is made from \p Args.
  ir::Node *emplace(const clang::Expr &E, const clang::FunctionDecl &Function,
                    clang::QualType Container, Nodes Leading, Arguments Args);
  ir::Node *constructInPlace(const clang::Expr &E, clang::QualType Made,
                             Arguments Args);
  ir::Node *forwarded(const clang::Expr &Arg, clang::QualType Param);
  ir::Node *valueOf(const clang::Expr &E);
  /// Like valueOf, but the result takes over or shares what \p E owns.
  ir::Node *takeFrom(const clang::Expr &E);
  /// The smart pointer or iterator of type \p Ty that is made from \p Args.
  ir::Node *ownerOf(const clang::Expr &E, const ir::Type &Ty, Arguments Args);

  ModuleBuilder &Unit;
  ir::Module &Out;
  clang::ASTContext &Context;
  std::vector<ir::Variable> Locals;
  llvm::DenseMap<const clang::ValueDecl *, unsigned> LocalIndex;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *CapturedThis = nullptr;
  /// Whether local 0 is the object that `this` means here.
  bool HasThis = false;
  llvm::DenseMap<const clang::LabelDecl *, int64_t> LabelNumbers;
  llvm::DenseMap<const clang::LabelDecl *, ir::Node *> PlacedLabels;
  /// The last statement of the innermost statement expression.
  const clang::Stmt *YieldsValue = nullptr;
  bool UsesUncertainType = false;
  unsigned Depth = 0;
};

} // namespace ocltidy::frontend

#endif
