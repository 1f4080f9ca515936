// Lowers the library calls that are only another way to write a pointer
// operation, an array access or a construction.

#include "checks/frontend/BodyBuilder.h"
#include "checks/frontend/Libraries.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/Builtins.h"

using namespace clang;
using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;

namespace ocltidy::frontend {

ir::Node *BodyBuilder::valueOf(const Expr &E) {
  ir::Node *Result = editable(E);
  if (!E.isGLValue())
    return Result;
  if (E.getType()->isFunctionType())
    return Result;
  if (!E.getType()->isArrayType())
    return load(E, Result);
  return node(Op::Decay, type(Context.getArrayDecayedType(E.getType())),
              E.getBeginLoc(), Result);
}

ir::Node *BodyBuilder::takeFrom(const Expr &E) {
  ir::Node *Result = valueOf(E);
  if (E.isGLValue() && Result->is(Op::Load))
    Result->Flags |= E.isXValue() ? ir::Moves : ir::Shares;
  return Result;
}

ir::Node *BodyBuilder::ownerOf(const Expr &E, const ir::Type &Ty,
                               Arguments Args) {
  Args = Args.take_until(
      [](const Expr *Arg) { return isa<CXXDefaultArgExpr>(Arg); });
  Nodes Operands;
  for (const Expr *Arg : Args)
    Operands.push_back(takeFrom(*Arg));
  bool Converts =
      Args.size() == 1 && (Operands[0]->Ty->is(TypeKind::PointerLike) ||
                           Args[0]->getType()->isNullPtrType());
  if (Args.empty())
    return node(Op::Integer, &Ty, E.getBeginLoc());
  if (Converts || Ty.Owns == ir::Ownership::None)
    return node(Op::Cast, &Ty, E.getBeginLoc(), Operands[0]);
  return node(Op::Own, &Ty, E.getBeginLoc(), ArrayRef(Operands).take_front(2));
}

static QualType templateType(QualType Instance, unsigned Index = 0) {
  const auto *Class = dyn_cast_or_null<ClassTemplateSpecializationDecl>(
      Instance->getAsCXXRecordDecl());
  return Class && Index < Class->getTemplateArgs().size() &&
                 Class->getTemplateArgs()[Index].getKind() ==
                     TemplateArgument::Type
             ? Class->getTemplateArgs()[Index].getAsType()
             : QualType();
}

ir::Node *BodyBuilder::emplace(const Expr &E, const FunctionDecl &Function,
                               QualType Container, Nodes Leading,
                               Arguments Args) {
  bool IsOptional = type(Container)->Class == "optional";
  QualType Made = templateType(Container, IsOptional ? 0 : 1);
  StringRef First = Args.empty() ? "" : type(Args[0]->getType())->Class;
  bool MayBeEmpty = !isa<CXXConstructorDecl>(Function);
  if (Made.isNull() || (Args.empty() && !MayBeEmpty) || First == "nullopt_t" ||
      First == "optional")
    return nullptr;
  ir::Node *Element =
      node(Op::Temporary, type(Made), E.getBeginLoc(),
           constructInPlace(E, Made, Args.drop_front(First == "in_place_t")));
  Element->Flags |= ir::LValue | ir::Implicit;
  Leading.push_back(Element);
  ir::Node *Result = node(Op::Call, E, Leading);
  Result->Target = Unit.callee(Function);
  return Result;
}

ir::Node *BodyBuilder::expandLibraryCall(const CallExpr &E,
                                         const FunctionDecl &Function,
                                         Arguments Args) {
  std::string Spelled = Function.getNameAsString();
  StringRef Name = Spelled;
  if (Function.isInStdNamespace() &&
      (Name == "make_unique" || Name == "make_shared")) {
    QualType Made = templateType(E.getType());
    if (Made.isNull())
      return nullptr;
    ir::Node *New =
        Made->isArrayType() && Args.size() == 1
            ? node(Op::New, E, {valueOf(*Args[0]), node(Op::InitList, E)})
            : node(Op::New, E, {nothing(), constructInPlace(E, Made, Args)});
    return Name == "make_shared" ? node(Op::Own, E, New) : New;
  }
  if (Function.isInStdNamespace() && Name == "make_optional")
    return emplace(E, Function, E.getType(), {}, Args);
  if (Args.empty())
    return Function.isConstexpr() && E.getType()->isIntegerType()
               ? constantOrUnknown(E)
               : nullptr;
  if (Name == "__builtin_expect" ||
      (Function.isInStdNamespace() && Args.size() == 1 &&
       (Name == "move" || Name == "forward" || Name == "as_const")))
    return lower(Args[0]);
  if (Name == "addressof")
    return node(Op::AddressOf, E, lower(Args[0]));

  QualType First = Args[0]->getType();
  bool ThroughArrow = isa<CXXMemberCallExpr>(E) && First->isPointerType();
  if (ThroughArrow)
    First = First->getPointeeType();
  StringRef Class = type(First)->Class;
  auto Object = [&] {
    return ThroughArrow ? lower(Args[0]) : address(*Args[0]);
  };
  if (Class == "optional" && (Name == "emplace" || Name == "operator="))
    return emplace(E, Function, First, {Object()}, Args.drop_front());
  if (Class.ends_with("map") &&
      Args.size() >= (Name == "try_emplace" ? 2 : 3) &&
      (Name.ends_with("emplace") || Name == "insert_or_assign") &&
      type(Args[1]->getType())->Class != "piecewise_construct_t" &&
      !type(Args[1]->getType())->isNodeIterator())
    return emplace(E, Function, First, {Object(), argument(*Args[1])},
                   Args.drop_front(2));
  switch (type(First)->Kind) {
  case TypeKind::Array:
    return ThroughArrow ? nullptr : expandArrayCall(E, Name, Args);
  case TypeKind::PointerLike:
    return ThroughArrow ? nullptr : expandPointerCall(E, Function, Args);
  case TypeKind::Wrapper: {
    if (Args.size() != 1 ||
        (Name != "operator()" && Name != "get" && Name != "getKernel"))
      return nullptr;
    ir::Node *Handle = node(Op::Deref, E, Object());
    Handle->Flags |= ir::LValue | ir::Implicit;
    return E.isGLValue() ? Handle : load(E, Handle);
  }
  case TypeKind::Sequence:
    if (Name != "emplace_back")
      return nullptr;
    {
      QualType Made = templateType(First);
      ir::Node *Element = node(Op::Temporary, type(Made), E.getBeginLoc(),
                               constructInPlace(E, Made, Args.drop_front()));
      Element->Flags |= ir::LValue;
      ir::Node *Result =
          libraryCall(E, "std::vector::push_back", {Object(), Element});
      Result->Flags |= E.isGLValue() ? ir::LValue : 0;
      return Result;
    }
  default:
    return nullptr;
  }
}

ir::Node *BodyBuilder::expandArrayCall(const CallExpr &E, StringRef Name,
                                       Arguments Args) {
  const ir::Type &Array = *type(Args[0]->getType());
  auto Length = static_cast<int64_t>(Array.Count);
  auto Start = [&] {
    const ir::Type *Pointer = Out.make(ir::Type{.Kind = TypeKind::Pointer,
                                                .Name = Array.Name,
                                                .Element = Array.Element});
    return node(Op::Decay, Pointer, E.getBeginLoc(), address(*Args[0]));
  };
  auto Number = [&](int64_t Value) {
    ir::Node *Result =
        node(Op::Integer, type(Context.getSizeType()), E.getBeginLoc());
    Result->Value = Value;
    return Result;
  };
  if (Args.size() == 2 && (Name == "operator[]" || Name == "at"))
    return node(Op::Index, E, {Start(), lower(Args[1])});
  if (Args.size() != 1)
    return nullptr;
  if (Name == "size")
    return Number(Length);
  if (Name == "data" || Name == "begin" || Name == "cbegin" ||
      (Name.starts_with("operator ") && E.getType()->isPointerType()))
    return Start();
  if (Name == "end" || Name == "cend")
    return node(Op::Add, E, {Start(), Number(Length)});
  if (Name == "front" || Name == "back")
    return node(Op::Index, E,
                {Start(), Number(Name == "front" ? 0 : Length - 1)});
  return nullptr;
}

ir::Node *BodyBuilder::expandPointerCall(const CallExpr &E,
                                         const FunctionDecl &Function,
                                         Arguments Args) {
  auto Binary = [&](Op Kind) {
    return node(Kind, E, {valueOf(*Args[0]), valueOf(*Args[1])});
  };
  auto Update = [&](Op Kind, bool ByOne) {
    ir::Node *One = node(Op::Integer, type(Context.IntTy), E.getBeginLoc());
    One->Value = 1;
    ir::Node *Result =
        node(Op::Update, E, {lower(Args[0]), ByOne ? One : valueOf(*Args[1])});
    Result->Value = static_cast<int>(Kind);
    if (ByOne && Args.size() == 2)
      Result->Flags |= ir::Postfix;
    return Result;
  };
  if (type(Args[0]->getType())->isNodeIterator() &&
      (Function.getOverloadedOperator() == OO_PlusPlus ||
       Function.getOverloadedOperator() == OO_MinusMinus))
    return nullptr;
  switch (Function.getOverloadedOperator()) {
  case OO_Star:
    return node(Op::Deref, E, valueOf(*Args[0]));
  case OO_Arrow:
    return valueOf(*Args[0]);
  case OO_Subscript:
    return Binary(Op::Index);
  case OO_Plus:
    return Binary(Op::Add);
  case OO_Minus:
    return Binary(Op::Subtract);
  case OO_EqualEqual:
    return Binary(Op::Equal);
  case OO_ExclaimEqual:
    return Binary(Op::NotEqual);
  case OO_Less:
    return Binary(Op::Less);
  case OO_PlusPlus:
    return Update(Op::Add, true);
  case OO_MinusMinus:
    return Update(Op::Subtract, true);
  case OO_PlusEqual:
    return Update(Op::Add, false);
  case OO_Equal:
    return node(Op::Assign, E, {lower(Args[0]), takeFrom(*Args[1])});
  default:
    break;
  }
  if (isa<CXXConversionDecl>(Function))
    return node(Op::NotEqual, E, {valueOf(*Args[0]), integer(E, 0)});
  StringRef Name = Function.getIdentifier() ? Function.getName() : "";
  if (Name == "get")
    return valueOf(*Args[0]);
  if (Name == "release") {
    ir::Node *Released = load(E, address(*Args[0]));
    Released->Flags |= ir::Moves;
    return Released;
  }
  const ir::Type &Ty = *type(Args[0]->getType());
  if (Name == "reset")
    return node(Op::Assign, E,
                {address(*Args[0]), ownerOf(E, Ty, Args.drop_front())});
  return nullptr;
}

/// How well \p Arg suits \p Param: 0 for not at all, 2 for the same type.
static unsigned fitness(const Expr &Arg, QualType Param, ASTContext &Context) {
  QualType From = Arg.getType();
  Param = Param.getNonReferenceType();
  if (Context.hasSameUnqualifiedType(From, Param))
    return 2;
  bool IsAddress =
      From->isPointerType() || From->isArrayType() || From->isNullPtrType();
  if (Param->isPointerType())
    return IsAddress;
  if (Param->isArithmeticType())
    return From->isArithmeticType() || From->isEnumeralType();
  const CXXRecordDecl *Class = Param->getAsCXXRecordDecl();
  return Class && Class->getName() == "basic_string" && IsAddress;
}

/// The constructor that overload resolution inside the library would choose.
/// Null unless one is better than all others.
static const CXXConstructorDecl *
chooseConstructor(const CXXRecordDecl &Class, ArrayRef<const Expr *> Args) {
  const CXXConstructorDecl *Best = nullptr;
  unsigned BestScore = 0;
  for (const CXXConstructorDecl *Candidate : Class.ctors()) {
    if (Candidate->isDeleted() || Args.size() > Candidate->getNumParams() ||
        Args.size() < Candidate->getMinRequiredArguments())
      continue;
    unsigned Score = 1;
    for (auto [Arg, Param] : llvm::zip(Args, Candidate->parameters())) {
      Score *= fitness(*Arg, Param->getType(), Class.getASTContext());
      // Only an rvalue binds to `T &&`, and prefers to.
      if (Param->getType()->isRValueReferenceType() &&
          Param->getType()->getPointeeType()->isRecordType())
        Score *= Arg->isLValue() ? 0 : 2;
    }
    if (Score >= BestScore)
      Best = Score > BestScore ? Candidate : nullptr;
    BestScore = std::max(Score, BestScore);
  }
  return Best;
}

ir::Node *BodyBuilder::forwarded(const Expr &Arg, QualType Param) {
  QualType Bare = Param.getNonReferenceType();
  bool Same = Context.hasSameUnqualifiedType(Arg.getType(), Bare);
  if (Same && Param->isReferenceType())
    return address(Arg);
  ir::Node *Value = takeFrom(Arg);
  if (!Same && Bare->isRecordType())
    Value = libraryCall(Arg, "std::basic_string::new", Value);
  else if (!Same)
    Value = node(Op::Cast, type(Bare), Arg.getBeginLoc(), Value);
  Value->Ty = type(Bare);
  if (!Param->isReferenceType())
    return Value;
  ir::Node *Result = node(Op::Temporary, Value->Ty, Arg.getBeginLoc(), Value);
  Result->Flags |= ir::LValue;
  return Result;
}

ir::Node *BodyBuilder::constructInPlace(const Expr &E, QualType Made,
                                        Arguments Args) {
  const CXXRecordDecl *Class = Made->getAsCXXRecordDecl();
  bool CopiesItself = Class && !isLibrary(*Class) && Class->hasDefinition() &&
                      !Class->isTriviallyCopyable();
  if (Args.size() == 1 && fitness(*Args[0], Made, Context) > 0 && !CopiesItself)
    return forwarded(*Args[0], Made);
  if (Args.empty() && !Class)
    return type(Made)->isAggregate()
               ? node(Op::InitList, type(Made), E.getBeginLoc())
               : node(Op::Integer, type(Made), E.getBeginLoc());
  const CXXConstructorDecl *Constructor = Class && Class->hasDefinition()
                                              ? chooseConstructor(*Class, Args)
                                              : nullptr;
  Nodes Operands;
  if (!Constructor) {
    for (const Expr *Arg : Args)
      Operands.push_back(argument(*Arg));
    // The models of these need not know which constructor it is.
    StringRef Name = type(Made)->Class;
    bool IsModelled =
        Name == "basic_string" || Name == "pair" || Name == "function";
    ir::Node *Result =
        libraryCall(E,
                    IsModelled ? Out.intern(("std::" + Name + "::new").str())
                               : "std::construct_at",
                    Operands);
    Result->Ty = type(Made);
    return Result;
  }
  for (auto [Index, Param] : llvm::enumerate(Constructor->parameters())) {
    if (Index < Args.size()) {
      Operands.push_back(forwarded(*Args[Index], Param->getType()));
      continue;
    }
    ir::Node *Default = Param->hasInit()
                            ? lower(Param->getInit())
                            : node(Op::Unknown, type(Param->getType()), {});
    Default->Flags |= ir::Implicit;
    Default->Loc = Unit.places().point(E.getBeginLoc());
    Operands.push_back(Default);
  }
  ir::Node *Result = node(Op::Call, type(Made), E.getBeginLoc(), Operands);
  Result->Target = Unit.callee(*Constructor);
  return Result;
}

} // namespace ocltidy::frontend
