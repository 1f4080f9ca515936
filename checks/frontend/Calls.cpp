// Lowers calls, constructions and allocations.

#include "checks/frontend/BodyBuilder.h"
#include "checks/frontend/Libraries.h"

using namespace clang;
using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::frontend {

ir::Node *BodyBuilder::libraryCall(const Expr &E, StringRef Name,
                                   ArrayRef<const ir::Node *> Operands) {
  ir::Node *Result =
      node(Op::Call, type(E.getType()), E.getBeginLoc(), Operands);
  Result->Target = Out.make(ir::Callee{.Name = Name,
                                       .Key = Name,
                                       .Result = Result->Ty,
                                       .Library = true,
                                       .Standard = true});
  return Result;
}

ir::Node *BodyBuilder::argument(const Expr &E) {
  ir::Node *Result = editable(E);
  if (E.isXValue() && Result->has(ir::LValue))
    Result->Flags |= ir::Moves;
  return Result;
}

ir::Node *BodyBuilder::copyOf(const Expr &E, const Expr &Source, bool Moves) {
  ir::Node *Result =
      node(Op::Load, type(E.getType()), E.getBeginLoc(), address(Source));
  Result->Flags |= Moves ? ir::Moves : ir::Shares;
  return Result;
}

/// Whether copying or moving a \p Ty does no more than copy its bytes and give
/// its containers storage of their own.
static bool copiesPlainly(const ir::Type &Ty) {
  if (Ty.is(TypeKind::Array))
    return copiesPlainly(*Ty.Element);
  if (Ty.Library || !Ty.is(TypeKind::Record))
    return Ty.Owns == ir::Ownership::None;
  return Ty.Destructor.empty() &&
         llvm::all_of(Ty.Fields, [](const ir::Field *Member) {
           return copiesPlainly(*Member->Ty);
         });
}

/// Whether \p Method, of the class \p Ty, needs no call. The compiler's own
/// calls those of the members, and has a body that says so.
static bool isPlainCopy(const CXXMethodDecl &Method, const ir::Type &Ty) {
  return isLibrary(Method) || Method.isTrivial() ||
         (!Method.isUserProvided() &&
          (!Method.hasBody() ||
           llvm::all_of(Ty.Fields, [](const ir::Field *Member) {
             return copiesPlainly(*Member->Ty);
           })));
}

ir::Node *BodyBuilder::lowerCall(const CallExpr &E) {
  const FunctionDecl *Function = E.getDirectCallee();
  if (!Function)
    return lowerIndirectCall(E);
  SmallVector<const Expr *> Args(E.arguments());
  const auto *MemberCall = dyn_cast<CXXMemberCallExpr>(&E);
  if (MemberCall)
    Args.insert(Args.begin(), MemberCall->getImplicitObjectArgument());
  if (llvm::is_contained(Args, nullptr))
    return node(Op::Unknown, E);

  const auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (Method && Args.size() == 2 && Args[0]->isGLValue() &&
      isPlainCopy(*Method, *type(Args[0]->getType())) &&
      (Method->isCopyAssignmentOperator() ||
       Method->isMoveAssignmentOperator()))
    return node(Op::Assign, E,
                {lower(Args[0]),
                 copyOf(E, *Args[1], Method->isMoveAssignmentOperator())});

  const ir::Callee *Target = Unit.callee(*Function);
  if (Target->Library)
    if (ir::Node *Expanded = expandLibraryCall(E, *Function, Args))
      return Expanded;
  // `Base::method()` is no virtual call.
  const auto *Access = dyn_cast<MemberExpr>(E.getCallee()->IgnoreParens());
  if (Target->Virtual && Access && Access->hasQualifier()) {
    ir::Callee *Exact = Out.make(*Target);
    Exact->Virtual = false;
    Target = Exact;
  }
  Nodes Operands;
  for (const Expr *Arg : Args) {
    bool IsObject =
        Target->Method && Operands.empty() && !Arg->getType()->isPointerType();
    Operands.push_back(IsObject ? address(*Arg) : argument(*Arg));
  }
  ir::Node *Result = node(Op::Call, E, Operands);
  Result->Target = Target;
  // The number in `getInfo<Name>()` and in `std::get<Index>(tuple)`.
  if (const TemplateArgumentList *Given =
          Function->getTemplateSpecializationArgs();
      Given &&
      (Target->Binding ? Given->size() == 1 : Target->Name == "std::get") &&
      (*Given)[0].getKind() == TemplateArgument::Integral)
    Result->Value =
        (*Given)[0].getAsIntegral().getExtValue() + !Target->Binding;
  if (Access && Function->getPrimaryTemplate() &&
      !Access->hasExplicitTemplateArgs())
    Result->Flags |= ir::Deduced;
  return Result;
}

ir::Node *BodyBuilder::lowerIndirectCall(const CallExpr &E) {
  const Expr *Pointer = E.getCallee()->IgnoreParenImpCasts();
  while (const auto *Unary = dyn_cast<UnaryOperator>(Pointer)) {
    if (Unary->getOpcode() != UO_Deref ||
        !Unary->getSubExpr()->getType()->isFunctionPointerType())
      break;
    Pointer = Unary->getSubExpr()->IgnoreParenImpCasts();
  }
  QualType Signature = Pointer->getType();
  if (Signature->isPointerType())
    Signature = Signature->getPointeeType();
  // `(object.*method)(...)` passes the object, and calls what is not known.
  const auto *Bound = dyn_cast<BinaryOperator>(Pointer);
  if (Bound && !Bound->isPtrMemOp())
    Bound = nullptr;
  if (!Signature->isFunctionType() && !Bound)
    return unknown(E);

  ir::Callee Target{.Result = type(E.getCallReturnType(Context))};
  const Expr *Bare = Pointer->IgnoreParenCasts();
  if (const auto *Named = dyn_cast<DeclRefExpr>(Bare))
    Target.Name = Out.intern(Named->getDecl()->getNameAsString());
  else if (const auto *Access = dyn_cast<MemberExpr>(Bare))
    Target.Name = Out.intern(Access->getMemberDecl()->getNameAsString());
  if (const auto *Typedef = Pointer->getType()->getAs<TypedefType>())
    Target.Key = Out.intern(Typedef->getDecl()->getName());
  SmallVector<ir::Variable> Params;
  if (const auto *Prototype = Signature->getAs<FunctionProtoType>())
    for (QualType Param : Prototype->param_types())
      Params.push_back({.Ty = type(Param)});
  Target.Params = Out.copy<ir::Variable>(Params);

  Nodes Operands;
  if (Bound)
    Operands.push_back(lower(Bound->getLHS()));
  for (const Expr *Arg : E.arguments())
    Operands.push_back(editable(*Arg));
  ir::Node *Called = lower(Bound ? Bound->getRHS() : Pointer);
  bool Loads = Pointer->isGLValue() && Pointer->getType()->isPointerType();
  Operands.push_back(Loads ? load(E, Called) : Called);
  ir::Node *Result = node(Op::IndirectCall, E, Operands);
  Result->Target = Out.make(Target);
  return Result;
}

ir::Node *BodyBuilder::lowerConstruction(const CXXConstructExpr &E) {
  const CXXConstructorDecl &Constructor = *E.getConstructor();
  const ir::Type &Ty = *type(E.getType());
  if (E.isElidable())
    if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(
            E.getArg(0)->IgnoreImpCasts()->IgnoreParens()))
      return lower(Temporary->getSubExpr());
  if (Constructor.isCopyOrMoveConstructor() && isPlainCopy(Constructor, Ty))
    return copyOf(E, *E.getArg(0), Constructor.isMoveConstructor());
  if (Constructor.isDefaultConstructor() && Constructor.isTrivial())
    return E.requiresZeroInitialization() ? node(Op::InitList, E) : nothing();
  if (Ty.is(TypeKind::PointerLike))
    return ownerOf(E, Ty, Arguments(E.getArgs(), E.getNumArgs()));
  if (Ty.Class == "optional")
    if (ir::Node *Filled = emplace(E, Constructor, E.getType(), {},
                                   Arguments(E.getArgs(), E.getNumArgs())))
      return Filled;
  if (Ty.is(TypeKind::Wrapper) && E.getNumArgs() == 0)
    return integer(E, 0);
  if (Ty.is(TypeKind::Array))
    return isLibrary(Constructor) && !E.getType()->isArrayType()
               ? node(Op::InitList, E)
               : libraryCall(E, "std::construct_at", {});
  Nodes Operands;
  for (const Expr *Arg : E.arguments())
    Operands.push_back(argument(*Arg));
  ir::Node *Result = node(Op::Call, E, Operands);
  Result->Target = Unit.callee(Constructor);
  return Result;
}

ir::Node *BodyBuilder::lowerNew(const CXXNewExpr &E) {
  if (E.getNumPlacementArgs() &&
      E.getPlacementArg(0)->getType()->isPointerType())
    return unknown(E);
  std::optional<const Expr *> Length = E.getArraySize();
  if (Length && *Length) {
    const Expr *Init = E.getInitializer();
    bool Zeroed = isa_and_nonnull<ImplicitValueInitExpr>(Init);
    return node(Op::New, E,
                {lower(*Length), Zeroed ? node(Op::InitList, E)
                                 : Init ? unknown(*Init)
                                        : nothing()});
  }
  return node(Op::New, E, {nothing(), lower(E.getInitializer())});
}

} // namespace ocltidy::frontend
