// Lowers initialiser lists, and lambdas as the lists of their captures.

#include "checks/frontend/BodyBuilder.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using ocltidy::ir::Op;

namespace ocltidy::frontend {

/// Longer lists of numbers are tables of data, not of sizes or names.
static constexpr unsigned MaxListLength = 512;

/// The bytes of a list such as `{0x6b, 0x65}`, as tools that embed files write.
static std::optional<std::string> asBytes(const InitListExpr &E) {
  std::string Bytes;
  for (const Expr *Element : E.inits()) {
    const Expr *Bare = Element->IgnoreParenCasts();
    if (const auto *Number = dyn_cast<IntegerLiteral>(Bare))
      Bytes += static_cast<char>(Number->getValue().getLimitedValue());
    else if (const auto *Character = dyn_cast<CharacterLiteral>(Bare))
      Bytes += static_cast<char>(Character->getValue());
    else
      return std::nullopt;
  }
  return Bytes;
}

ir::Node *BodyBuilder::lowerInitList(const InitListExpr &E) {
  const ir::Type &Ty = *type(E.getType());
  if (llvm::is_contained(E.inits(), nullptr) || !E.isSemanticForm())
    return node(Op::Unknown, E);
  // The host's vectors are unions whose first member is an array.
  bool WrapsArray = (Ty.is(ir::TypeKind::Array) ||
                     (Ty.is(ir::TypeKind::Vector) && E.getNumInits() == 1 &&
                      E.getInit(0)->getType()->isArrayType())) &&
                    E.getType()->isRecordType();
  if (E.getNumInits() == 1 && (WrapsArray || !Ty.isAggregate() ||
                               E.isStringLiteralInit() || E.isTransparent()))
    return lower(E.getInit(0));
  if (!Ty.isAggregate())
    return integer(E, 0);
  if (Ty.is(ir::TypeKind::Array) && Ty.Element->Size == 1 &&
      E.getNumInits() > 16)
    if (std::optional<std::string> Bytes = asBytes(E)) {
      ir::Node *Result = node(Op::String, E);
      Result->Text = Out.intern(StringRef(*Bytes).rtrim('\0'));
      // The text is not written where the node is.
      Result->Flags |= ir::Implicit;
      return Result;
    }
  if (E.getNumInits() > MaxListLength)
    return Ty.holdsAddresses() ? unknown(E) : node(Op::Unknown, E);
  bool ByElement = Ty.is(ir::TypeKind::Vector) ? E.getType()->isVectorType() &&
                                                     E.getNumInits() == Ty.Count
                                               : !Ty.Irregular;
  if (!ByElement)
    return unknown(E);
  Nodes Elements;
  for (const Expr *Element : E.inits()) {
    // In a member's default initialiser, `this` is the new object.
    llvm::SaveAndRestore Hide(HasThis,
                              HasThis && !isa<CXXDefaultInitExpr>(Element));
    Elements.push_back(editable(*Element));
  }
  return node(Op::InitList, E, Elements);
}

ir::Node *BodyBuilder::lowerLambda(const LambdaExpr &E) {
  if (!E.isGenericLambda())
    Unit.use(*E.getCallOperator());
  Nodes Captured;
  for (const Expr *Init : E.capture_inits())
    Captured.push_back(Init ? lower(Init) : node(Op::Unknown, E));
  return node(Op::InitList, E, Captured);
}

} // namespace ocltidy::frontend
