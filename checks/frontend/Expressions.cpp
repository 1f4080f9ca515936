// Lowers expressions other than calls and lists.

#include "checks/frontend/BodyBuilder.h"
#include "checks/frontend/Libraries.h"
#include "clang/AST/RecordLayout.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using ocltidy::ir::Op;

namespace ocltidy::frontend {

ir::Node *BodyBuilder::node(Op Kind, const Expr &E,
                            ArrayRef<const ir::Node *> Operands) {
  // Clang finds the start of `a + b + c` by walking down its whole left side.
  bool StartsWithOperand = isa<BinaryOperator>(E) && !Operands.empty() &&
                           Operands.front()->Loc.In && Depth > 32;
  ir::Node *Result =
      node(Kind, type(E.getType()),
           StartsWithOperand ? E.getExprLoc() : E.getBeginLoc(), Operands);
  if (E.isGLValue())
    Result->Flags |= ir::LValue;
  return Result;
}

ir::Node *BodyBuilder::editable(const Expr &E) {
  ir::Node *Result = lower(&E);
  if (ir::Location Written = Unit.places().range(E.getSourceRange());
      Written.In && !Result->has(ir::Implicit))
    Result->Loc = Written;
  return Result;
}

ir::Node *BodyBuilder::address(const Expr &E) {
  ir::Node *Value = editable(E);
  if (E.isGLValue())
    return Value;
  ir::Node *Result = node(Op::Temporary, E, Value);
  Result->Flags |= ir::LValue | ir::EndsWithStatement;
  return Result;
}

ir::Node *BodyBuilder::materialise(const Expr &E, const Expr &Value,
                                   bool IsExtended) {
  ir::Node *Result = node(Op::Temporary, E, editable(Value));
  Result->Flags |= IsExtended ? ir::EndsWithScope : ir::EndsWithStatement;
  return Result;
}

ir::Node *BodyBuilder::load(const Expr &E, const ir::Node *Address) {
  return node(Op::Load, Address->Ty, E.getBeginLoc(), Address);
}

ir::Node *BodyBuilder::integer(const Expr &E, int64_t Value) {
  ir::Node *Result = node(Op::Integer, type(E.getType()), E.getBeginLoc());
  Result->Value = Value;
  return Result;
}

ir::Node *BodyBuilder::unknown(const Expr &E) {
  Nodes Operands;
  for (const Stmt *Child : E.children())
    if (isa_and_nonnull<Expr>(Child))
      Operands.push_back(lower(Child));
  return node(Op::Unknown, E, Operands);
}

static int64_t toInt64(const llvm::APSInt &Value) {
  return static_cast<int64_t>(Value.extOrTrunc(64).getZExtValue());
}

ir::Node *BodyBuilder::constantOrUnknown(const Expr &E) {
  Expr::EvalResult Result;
  if (E.isValueDependent() || !E.getType()->isIntegralOrEnumerationType() ||
      !E.EvaluateAsRValue(Result, Context) || !Result.Val.isInt())
    return node(Op::Unknown, E);
  ir::Node *Value = integer(E, toInt64(Result.Val.getInt()));
  return E.isGLValue() ? node(Op::Temporary, E, Value) : Value;
}

ir::Node *BodyBuilder::self(SourceLocation Loc) {
  ir::Node *Variable = node(Op::Local, Locals.front().Ty, Loc);
  Variable->Text = Locals.front().Name;
  Variable->Flags |= ir::LValue;
  return node(Op::Load, Variable->Ty, Loc, Variable);
}

ir::Node *BodyBuilder::lowerThis(const Expr &E) {
  if (!HasThis)
    return node(Op::Unknown, E);
  ir::Node *Object = self(E.getBeginLoc());
  if (!CapturedThis)
    return Object;
  ir::Node *Captured = member(E, Object, Unit.types().field(*CapturedThis));
  return CapturedThis->getType()->isPointerType()
             ? load(E, Captured)
             : node(Op::AddressOf, E, Captured);
}

ir::Node *BodyBuilder::member(const Expr &E, const ir::Node *Record,
                              const ir::Field *Field) {
  // Nothing is known of a bit-field, but a virtual base leads to members.
  bool IsBitField = E.refersToBitField();
  ir::Node *Result =
      Field ? node(Op::Member, Field->Ty, E.getBeginLoc(), Record)
            : node(Op::Unknown, E,
                   IsBitField ? ArrayRef<const ir::Node *>() : Record);
  Result->Member = Field;
  Result->Flags |= ir::LValue;
  return Result;
}

ir::Node *BodyBuilder::throughReference(const Expr &E, QualType Declared,
                                        ir::Node *Storage) {
  if (!Declared->isReferenceType())
    return Storage;
  ir::Node *Result = node(Op::Deref, E, load(E, Storage));
  Result->Flags |= ir::Implicit | ir::LValue;
  return Result;
}

ir::Node *BodyBuilder::reference(const Expr &E, const ValueDecl &Target) {
  if (const auto *Enumerator = dyn_cast<EnumConstantDecl>(&Target)) {
    ir::Node *Result = integer(E, toInt64(Enumerator->getInitVal()));
    Result->Text = Out.intern(Target.getName());
    return Result;
  }
  if (const auto *Function = dyn_cast<FunctionDecl>(&Target)) {
    ir::Node *Result = node(Op::Function, E);
    Result->Target = Unit.callee(*Function);
    return Result;
  }
  if (const FieldDecl *Capture = Captures.lookup(&Target))
    return throughReference(
        E, Capture->getType(),
        member(E, self(E.getBeginLoc()), Unit.types().field(*Capture)));
  if (const auto *Binding = dyn_cast<BindingDecl>(&Target))
    return Binding->getBinding() ? lower(Binding->getBinding()) : unknown(E);

  const auto *Variable = dyn_cast<VarDecl>(&Target);
  ir::Node *Storage = node(Op::Local, type(Target.getType()), E.getBeginLoc());
  Storage->Flags |= ir::LValue;
  if (auto Local = LocalIndex.find(&Target); Local != LocalIndex.end()) {
    Storage->Value = Local->second;
    Storage->Text = Locals[Local->second].Name;
  } else if (Variable && isBinding(*Variable) &&
             Variable->getName() == "NullRange") {
    return node(Op::Temporary, E, libraryCall(E, "cl::NDRange::new", {}));
  } else if (Variable && Variable->hasGlobalStorage() &&
             !(isLibrary(*Variable) &&
               Variable->getType().isConstQualified())) {
    Storage->Kind = Op::Global;
    Storage->Text = Unit.use(*Variable);
  } else {
    // A library's constant, or a constant that a lambda need not capture.
    return constantOrUnknown(E);
  }
  return throughReference(E, Target.getType(), Storage);
}

/// Whether the class that \p Downcast yields lies where its base does.
static bool startsWithBase(const CastExpr &Downcast) {
  QualType To = Downcast.getType();
  const CXXRecordDecl *Derived = To->isPointerType()
                                     ? To->getPointeeCXXRecordDecl()
                                     : To->getAsCXXRecordDecl();
  for (const CXXBaseSpecifier *Step : Downcast.path()) {
    const CXXRecordDecl *Base = Step->getType()->getAsCXXRecordDecl();
    if (!Derived || !Base || Derived->isInvalidDecl() ||
        !Derived->getASTContext()
             .getASTRecordLayout(Derived)
             .getBaseClassOffset(Base)
             .isZero())
      return false;
    Derived = Base;
  }
  return true;
}

ir::Node *BodyBuilder::lowerCast(const CastExpr &E) {
  const Expr &Operand = *E.getSubExpr();
  switch (E.getCastKind()) {
  case CK_LValueToRValue:
    return node(Op::Load, E, lower(&Operand));
  case CK_ArrayToPointerDecay:
    return node(Op::Decay, E, lower(&Operand));
  case CK_NoOp:
  case CK_FunctionToPointerDecay:
  case CK_BuiltinFnToFnPtr:
  case CK_ConstructorConversion:
  case CK_UserDefinedConversion:
  case CK_AddressSpaceConversion:
  case CK_LValueBitCast:
    return lower(&Operand);
  case CK_NullToPointer:
    return integer(E, 0);
  case CK_DerivedToBase:
  case CK_UncheckedDerivedToBase: {
    ir::Node *Result = lower(&Operand);
    QualType From = Operand.getType();
    const CXXRecordDecl *Derived = From->isPointerType()
                                       ? From->getPointeeCXXRecordDecl()
                                       : From->getAsCXXRecordDecl();
    for (const CXXBaseSpecifier *Base : E.path()) {
      // A modelled class is one value, whatever its bases.
      if (!Derived || isLibrary(*Derived))
        break;
      const ir::Field *Field = Unit.types().base(*Derived, *Base);
      if (!Field || Field->Offset != 0 || !Field->Ty->isAggregate())
        Result = member(E, Result, Field);
      Derived = Base->getType()->getAsCXXRecordDecl();
    }
    return From->isPointerType() && Result->has(ir::LValue)
               ? node(Op::AddressOf, E, Result)
               : Result;
  }
  case CK_BaseToDerived:
    if (startsWithBase(E))
      return E.isGLValue() ? lower(&Operand)
                           : node(Op::Cast, E, lower(&Operand));
    return unknown(E);
  case CK_IntegralToBoolean:
  case CK_PointerToBoolean:
    return node(Op::NotEqual, E, {lower(&Operand), integer(E, 0)});
  case CK_IntegralCast:
  case CK_BitCast:
  case CK_ToVoid:
  case CK_FloatingCast:
  case CK_IntegralToFloating:
  case CK_FloatingToIntegral:
  case CK_IntegralToPointer:
  case CK_PointerToIntegral: {
    ir::Node *Result = node(Op::Cast, E,
                            E.getCastKind() == CK_ToVoid ? discarded(&Operand)
                                                         : lower(&Operand));
    if (isa<ImplicitCastExpr>(E) && (*Result)[0].has(ir::Implicit))
      Result->Flags |= ir::Implicit;
    return Result;
  }
  default:
    return unknown(E);
  }
}

ir::Node *BodyBuilder::lowerUnary(const UnaryOperator &E) {
  if (const auto *Named = dyn_cast<DeclRefExpr>(E.getSubExpr()))
    if (const auto *Field = dyn_cast<FieldDecl>(Named->getDecl())) {
      ir::Node *Result = node(Op::Unknown, E);
      Result->Member = Unit.types().field(*Field);
      return Result;
    }
  ir::Node *Operand = lower(E.getSubExpr());
  switch (E.getOpcode()) {
  case UO_AddrOf:
    return Operand->is(Op::Function) ? Operand
                                     : node(Op::AddressOf, E, Operand);
  case UO_Deref:
    return node(Op::Deref, E, Operand);
  case UO_Plus:
  case UO_Extension:
    return Operand;
  case UO_Minus:
    return node(Op::Subtract, E, {integer(E, 0), Operand});
  case UO_Not:
    return node(Op::Subtract, E, {integer(E, -1), Operand});
  case UO_LNot:
    return node(Op::Not, E, Operand);
  default:
    break;
  }
  if (!E.isIncrementDecrementOp())
    return node(Op::Unknown, E, Operand);
  ir::Node *One = node(Op::Integer, type(Context.IntTy), E.getOperatorLoc());
  One->Value = 1;
  ir::Node *Result = node(Op::Update, E, {Operand, One});
  Result->Value = static_cast<int>(E.isIncrementOp() ? Op::Add : Op::Subtract);
  if (E.isPostfix())
    Result->Flags |= ir::Postfix;
  return Result;
}

static Op operation(BinaryOperatorKind Kind) {
  static constexpr std::pair<BinaryOperatorKind, Op> Table[] = {
      {BO_Add, Op::Add},        {BO_Sub, Op::Subtract},
      {BO_Mul, Op::Multiply},   {BO_Div, Op::Divide},
      {BO_Rem, Op::Remainder},  {BO_Shl, Op::ShiftLeft},
      {BO_Shr, Op::ShiftRight}, {BO_And, Op::BitAnd},
      {BO_Or, Op::BitOr},       {BO_Xor, Op::BitXor},
      {BO_LT, Op::Less},        {BO_LE, Op::LessEqual},
      {BO_GT, Op::Greater},     {BO_GE, Op::GreaterEqual},
      {BO_EQ, Op::Equal},       {BO_NE, Op::NotEqual},
      {BO_LAnd, Op::And},       {BO_LOr, Op::Or},
      {BO_Assign, Op::Assign},  {BO_Comma, Op::Comma}};
  for (auto [From, To] : Table)
    if (From == Kind)
      return To;
  return Op::Unknown;
}

ir::Node *BodyBuilder::lowerBinary(const BinaryOperator &E) {
  // `object.*member` may be any part of the object, and may be written.
  if (E.isPtrMemOp() && E.isGLValue()) {
    ir::Node *Object =
        E.getOpcode() == BO_PtrMemD
            ? address(*E.getLHS())
            : node(Op::Deref, type(E.getLHS()->getType()->getPointeeType()),
                   E.getBeginLoc(), lower(E.getLHS()));
    Object->Flags |= ir::LValue;
    return node(Op::Deref, E,
                node(Op::Unknown, type(Context.getPointerType(E.getType())),
                     E.getBeginLoc(), {Object, lower(E.getRHS())}));
  }
  auto IsSizeOf = [](const Expr *Side) {
    return isa<UnaryExprOrTypeTraitExpr>(Side->IgnoreImpCasts());
  };
  bool Scales =
      E.getOpcode() == BO_Mul && (IsSizeOf(E.getLHS()) || IsSizeOf(E.getRHS()));
  const ir::Node *Left = Scales ? editable(*E.getLHS()) : lower(E.getLHS());
  const ir::Node *Right =
      E.isAssignmentOp() || Scales ? editable(*E.getRHS()) : lower(E.getRHS());
  if (!E.isCompoundAssignmentOp()) {
    ir::Node *Result = node(operation(E.getOpcode()), E, {Left, Right});
    if (Result->is(Op::ShiftLeft))
      Result->Text = Unit.places().flagName(E.getOperatorLoc());
    return Result;
  }
  ir::Node *Result = node(Op::Update, E, {Left, Right});
  Result->Value = static_cast<int>(
      operation(BinaryOperator::getOpForCompoundAssignment(E.getOpcode())));
  return Result;
}

ir::Node *BodyBuilder::lowerSizeOf(const UnaryExprOrTypeTraitExpr &E) {
  QualType Subject = E.getTypeOfArgument().getNonReferenceType();
  if (E.getKind() != UETT_SizeOf || type(Subject)->Size == 0)
    return constantOrUnknown(E);
  ir::Node *Result = node(Op::SizeOf, E);
  Result->Loc = Unit.places().range(E.getSourceRange());
  Result->Subject = type(Subject);
  Result->Value = static_cast<int64_t>(Result->Subject->Size);
  std::string Spelling = Result->Subject->Name.str();
  if (!E.isArgumentType()) {
    const Expr &Operand = *E.getArgumentExpr()->IgnoreParens();
    llvm::raw_string_ostream Stream(Spelling);
    Spelling.clear();
    PrintingPolicy Policy = Context.getPrintingPolicy();
    Policy.SuppressImplicitBase = true;
    Operand.printPretty(Stream, nullptr, Policy);
    if (isa<DeclRefExpr, MemberExpr>(Operand))
      Result->Flags |= ir::OfVariable;
    else if (Operand.isPRValue() && Subject->isIntegerType())
      Result->Flags |= ir::OfNumber;
    const auto *Named = dyn_cast<DeclRefExpr>(&Operand);
    const auto *Param =
        Named ? dyn_cast<ParmVarDecl>(Named->getDecl()) : nullptr;
    if (Param && Param->getOriginalType()->isArrayType())
      Result->Flags |= ir::OfArrayParameter;
  }
  Result->Text = Out.intern("sizeof(" + Spelling + ")");
  return Result;
}

ir::Node *BodyBuilder::lowerComponent(const ExtVectorElementExpr &E) {
  SmallVector<uint32_t> Indices;
  E.getEncodedElementAccess(Indices);
  const ir::Type *Ty = type(E.getType());
  ir::Node *Vector = E.isArrow() ? lower(E.getBase()) : address(*E.getBase());
  if (Indices.size() != 1)
    return node(Op::Unknown, E, Vector);
  ir::Node *Component =
      member(E, Vector,
             Out.make(ir::Field{.Name = Out.intern(E.getAccessor().getName()),
                                .Ty = Ty,
                                .Offset = Indices.front() * Ty->Size}));
  return E.isGLValue() ? Component : load(E, Component);
}

static bool isAssertion(const Expr &E) {
  const auto *Choice = dyn_cast<ConditionalOperator>(&E);
  const auto *Call =
      Choice ? dyn_cast<CallExpr>(Choice->getFalseExpr()->IgnoreParens())
             : nullptr;
  return Call && Call->getDirectCallee() &&
         Call->getDirectCallee()->isNoReturn();
}

/// The expression that \p E only wraps, if it does.
static const Expr *unwrap(const Expr &E) {
  if (const Expr *Inner = E.IgnoreParens(); Inner != &E)
    return Inner;
  if (const auto *Full = dyn_cast<FullExpr>(&E))
    return Full->getSubExpr();
  if (const auto *Bound = dyn_cast<CXXBindTemporaryExpr>(&E))
    return Bound->getSubExpr();
  if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(&E))
    return Default->getExpr();
  if (const auto *Substituted = dyn_cast<SubstNonTypeTemplateParmExpr>(&E))
    return Substituted->getReplacement();
  if (const auto *Rewritten = dyn_cast<CXXRewrittenBinaryOperator>(&E))
    return Rewritten->getSemanticForm();
  return nullptr;
}

ir::Node *BodyBuilder::lowerExpression(const Expr &E) {
  if (E.getType().isNull() || E.isTypeDependent() || isa<RecoveryExpr>(E))
    return unknown(E);
  if (const Expr *Inner = unwrap(E))
    return lower(Inner);
  if (const auto *Cast = dyn_cast<CastExpr>(&E))
    return lowerCast(*Cast);
  if (const auto *Named = dyn_cast<DeclRefExpr>(&E))
    return reference(E, *Named->getDecl());
  if (const auto *Literal = dyn_cast<IntegerLiteral>(&E)) {
    ir::Node *Result = integer(E, toInt64(llvm::APSInt(Literal->getValue())));
    Result->Text = Unit.places().constantName(Literal->getLocation());
    return Result;
  }
  if (const auto *Binary = dyn_cast<BinaryOperator>(&E))
    return lowerBinary(*Binary);
  if (const auto *Unary = dyn_cast<UnaryOperator>(&E))
    return lowerUnary(*Unary);
  if (const auto *Access = dyn_cast<MemberExpr>(&E)) {
    const auto *Field = dyn_cast<FieldDecl>(Access->getMemberDecl());
    if (!Field)
      return reference(E, *Access->getMemberDecl());
    const Expr &Base = *Access->getBase();
    ir::Node *Result = throughReference(
        E, Field->getType(),
        member(E,
               Access->isArrow() || Base.isGLValue() ? lower(&Base)
                                                     : address(Base),
               Unit.types().field(*Field)));
    // Completes the fields of what a member points to.
    type(E.getType());
    return E.isGLValue() ? Result : load(E, Result);
  }
  if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&E))
    return Subscript->getBase()->getType()->isPointerType()
               ? node(Op::Index, E,
                      {lower(Subscript->getBase()), lower(Subscript->getIdx())})
               : unknown(E);
  if (const auto *Call = dyn_cast<CallExpr>(&E))
    return lowerCall(*Call);
  if (const auto *Literal = dyn_cast<FloatingLiteral>(&E)) {
    ir::Node *Result = node(Op::Real, E);
    Result->Value =
        llvm::bit_cast<int64_t>(Literal->getValueAsApproximateDouble());
    return Result;
  }
  if (const auto *Literal = dyn_cast<StringLiteral>(&E)) {
    if (Literal->getCharByteWidth() != 1)
      return unknown(E);
    ir::Node *Result = node(Op::String, E);
    Result->Text = Out.intern(Literal->getString());
    return Result;
  }
  // A library's assertion would end the path before the call that is wrong.
  // Only its test is made, which may release a handle.
  if (isAssertion(E) &&
      Context.getSourceManager().isInSystemHeader(
          Context.getSourceManager().getExpansionLoc(E.getExprLoc())))
    return node(Op::Cast, E, {lower(cast<ConditionalOperator>(E).getCond())});
  if (const auto *Choice = dyn_cast<ConditionalOperator>(&E))
    return node(Op::Conditional, E,
                {lower(Choice->getCond()), lower(Choice->getTrueExpr()),
                 lower(Choice->getFalseExpr())});
  if (const auto *SizeOf = dyn_cast<UnaryExprOrTypeTraitExpr>(&E))
    return lowerSizeOf(*SizeOf);
  if (const auto *List = dyn_cast<InitListExpr>(&E))
    return lowerInitList(*List);
  if (const auto *Construction = dyn_cast<CXXConstructExpr>(&E))
    return lowerConstruction(*Construction);
  if (const auto *Temporary = dyn_cast<MaterializeTemporaryExpr>(&E))
    return materialise(E, *Temporary->getSubExpr(),
                       Temporary->getExtendingDecl());
  if (const auto *Literal = dyn_cast<CompoundLiteralExpr>(&E))
    return E.isGLValue()
               ? node(Op::Temporary, E, lower(Literal->getInitializer()))
               : lower(Literal->getInitializer());
  if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(&E)) {
    ir::Node *Result = lower(Default->getExpr());
    Result->Flags |= ir::Implicit;
    Result->Loc = Unit.places().point(Default->getUsedLocation());
    return Result;
  }
  if (isa<CXXThisExpr>(E))
    return lowerThis(E);
  if (const auto *New = dyn_cast<CXXNewExpr>(&E))
    return lowerNew(*New);
  if (const auto *Delete = dyn_cast<CXXDeleteExpr>(&E)) {
    ir::Node *Result = node(Op::Delete, E, lower(Delete->getArgument()));
    Result->Flags |= Delete->isArrayForm() ? ir::OfArray : 0;
    return Result;
  }
  // While a coroutine is suspended, any code may run.
  if (const auto *Suspend = dyn_cast<CoroutineSuspendExpr>(&E)) {
    ir::Node *Result = node(Op::Unknown, E, lower(Suspend->getOperand()));
    Result->Flags |= ir::Truncated;
    return Result;
  }
  if (const auto *Lambda = dyn_cast<LambdaExpr>(&E))
    return lowerLambda(*Lambda);
  if (const auto *Statements = dyn_cast<StmtExpr>(&E)) {
    llvm::SaveAndRestore<const Stmt *> Last(
        YieldsValue, Statements->getSubStmt()->body_back());
    ir::Node *Result = lower(Statements->getSubStmt());
    Result->Ty = type(E.getType());
    return Result;
  }
  if (const auto *Argument = dyn_cast<VAArgExpr>(&E))
    return node(Op::VaArg, E, lower(Argument->getSubExpr()));
  if (const auto *Throw = dyn_cast<CXXThrowExpr>(&E))
    return node(Op::Throw, E, lower(Throw->getSubExpr()));
  if (const auto *Component = dyn_cast<ExtVectorElementExpr>(&E))
    return lowerComponent(*Component);
  if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(&E))
    return libraryCall(E, "std::initializer_list::new",
                       lower(List->getSubExpr()));
  if (isa<ImplicitValueInitExpr, CXXScalarValueInitExpr, CXXNullPtrLiteralExpr,
          GNUNullExpr>(E))
    return type(E.getType())->isAggregate() ? node(Op::InitList, E)
                                            : integer(E, 0);
  if (isa<OffsetOfExpr>(E)) {
    ir::Node *Result = constantOrUnknown(E);
    if (Result->is(Op::Integer)) {
      Result->Kind = Op::SizeOf;
      Result->Text = "offsetof(...)";
    }
    return Result;
  }
  if (isa<CharacterLiteral, CXXBoolLiteralExpr, SizeOfPackExpr, TypeTraitExpr,
          CXXNoexceptExpr>(E))
    return constantOrUnknown(E);
  return unknown(E);
}

} // namespace ocltidy::frontend
