// Lowers functions and their statements.

#include "checks/frontend/BodyBuilder.h"
#include "checks/frontend/ClangVersions.h"
#include "checks/frontend/GroupNeeds.h"
#include "checks/frontend/Libraries.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using ocltidy::ir::Op;

namespace ocltidy::frontend {

ir::Node *BodyBuilder::node(Op Kind, const ir::Type *Ty, SourceLocation Loc,
                            ArrayRef<const ir::Node *> Operands) {
  ir::Node *Result = Out.make(ir::Node{.Kind = Kind,
                                       .Ty = Ty,
                                       .Loc = Unit.places().point(Loc),
                                       .Operands = Out.copy(Operands)});
  for (const ir::Node *Operand : Operands)
    Result->Flags |= Operand->Flags & ir::HasLabel;
  if (Unit.places().isInMacroBody(Loc))
    Result->Flags |= ir::InMacro;
  UsesUncertainType |= Ty->Uncertain;
  return Result;
}

ir::Node *BodyBuilder::statement(Op Kind, const Stmt &S,
                                 ArrayRef<const ir::Node *> Operands) {
  return node(Kind, type(Context.VoidTy), S.getBeginLoc(), Operands);
}

ir::Node *BodyBuilder::nothing() {
  return node(Op::Nothing, type(Context.VoidTy), {});
}

unsigned BodyBuilder::addLocal(const VarDecl &Variable) {
  Locals.push_back({Out.intern(Variable.getName()), type(Variable.getType()),
                    Unit.places().point(Variable.getLocation())});
  return LocalIndex[&Variable] = Locals.size() - 1;
}

/// Marks what a macro of unknown value could change about \p Function.
static void markUncertain(const FunctionDecl &Function,
                          const Uncertainty &Unknowns, ir::Function &Result) {
  bool HasOthers = Unknowns.couldReplace(Function);
  Result.UncertainSignature =
      HasOthers && !(Result.Kernel && Unknowns.alternativesAgree(Function));
  Result.UncertainBody |= HasOthers || Unknowns.hasErrors() ||
                          Unknowns.touches(Function.getSourceRange());
  if (Function.getNumParams() == 0)
    return;
  SourceLocation Previous = Function.getLocation();
  for (const ParmVarDecl *Param : Function.parameters()) {
    // A macro may spell the target of a pointer and leave it a pointer.
    bool IsPointer = Param->getType()->isPointerType();
    Result.UncertainSignature |=
        (Unknowns.hasErrors() && !Param->getIdentifier()) ||
        Unknowns.touches(
            {Previous, IsPointer ? Param->getBeginLoc() : Param->getEndLoc()});
    Previous = Param->getEndLoc();
  }
  Result.UncertainSignature |=
      Unknowns.touches({Previous, Function.getBody()->getBeginLoc()});
}

SmallVector<ir::Variable>
BodyBuilder::typeParameters(const FunctionDecl &Function) {
  SmallVector<ir::Variable> Found;
  auto Add = [&](const TemplateParameterList &Params,
                 const TemplateArgumentList &Args) {
    for (auto [Param, Arg] : llvm::zip(Params, Args.asArray()))
      if (Arg.getKind() == TemplateArgument::Type && !Param->getName().empty())
        Found.push_back({Out.intern(Param->getName()), type(Arg.getAsType())});
  };
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  if (!Pattern)
    return Found;
  if (const FunctionTemplateDecl *Template =
          Pattern->getDescribedFunctionTemplate();
      Template && Function.getTemplateSpecializationArgs() &&
      !isLambdaCallOperator(&Function))
    Add(*Template->getTemplateParameters(),
        *Function.getTemplateSpecializationArgs());
  const auto *Class =
      dyn_cast<ClassTemplateSpecializationDecl>(Function.getDeclContext());
  if (Class &&
      isa<ClassTemplateDecl *>(Class->getSpecializedTemplateOrPartial()))
    Add(Pattern->getNumTemplateParameterLists() == 1
            ? *Pattern->getTemplateParameterList(0)
            : *Class->getSpecializedTemplate()->getTemplateParameters(),
        Class->getTemplateArgs());
  return Found;
}

const ir::Function *BodyBuilder::lowerFunction(const FunctionDecl &Function) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  SmallVector<StringRef> Overrides;
  if (Method && Method->isImplicitObjectMemberFunction()) {
    HasThis = true;
    Locals.push_back({"this", type(Method->getThisType())});
    if (Method->getParent()->isLambda())
      Method->getParent()->getCaptureFields(Captures, CapturedThis);
    SmallVector<const CXXMethodDecl *> Bases(Method->overridden_methods());
    while (!Bases.empty()) {
      const CXXMethodDecl *Base = Bases.pop_back_val();
      Overrides.push_back(Unit.use(*Base));
      llvm::append_range(Bases, Base->overridden_methods());
    }
  }
  for (const ParmVarDecl *Param : Function.parameters()) {
    ir::Variable &Added = Locals[addLocal(*Param)];
    if (Unit.unknowns() && Added.Ty->Element &&
        (Unit.unknowns()->touches(Param->getSourceRange()) ||
         Unit.unknowns()->couldReplace(Function))) {
      ir::Type *Pointer = Out.make(*Added.Ty);
      ir::Type *Target = Out.make(*Pointer->Element);
      Target->Uncertain = true;
      Pointer->Element = Target;
      Added.Ty = Pointer;
    }
  }
  auto ParamCount = static_cast<uint32_t>(Locals.size());

  Nodes Steps;
  if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(&Function))
    Steps = initialisers(*Constructor);
  if (!Unit.unknowns() || !Unit.unknowns()->hasErrors())
    Steps.push_back(lower(Function.getBody()));
  ir::Function *Result = Out.make(ir::Function{
      .Name = Unit.nameOf(Function),
      .Key = Unit.use(Function),
      .Locals = Out.copy<ir::Variable>(Locals),
      .ParamCount = ParamCount,
      .Result = type(Function.getReturnType()),
      .Body = statement(Op::Block, *Function.getBody(), Steps),
      .Overrides = Out.copy<StringRef>(Overrides),
      .TypeParameters = Out.copy<ir::Variable>(typeParameters(Function)),
      .Loc = Unit.places().point(Function.getLocation()),
      .Internal = !Function.isExternallyVisible(),
      .Inline = Function.isInlined() || Function.isTemplateInstantiation(),
      .Instantiated = Function.isTemplateInstantiation(),
      .Weak = Function.hasAttr<WeakAttr>(),
      .Implicit = Function.isOverloadedOperator() ||
                  isa<CXXConstructorDecl, CXXDestructorDecl>(Function) ||
                  (Method && Method->isVirtual()),
      .Coroutine = isa<CoroutineBodyStmt>(Function.getBody()),
      .Kernel = isKernel(Function),
      .UncertainBody = UsesUncertainType});
  if (Unit.unknowns()) {
    markUncertain(Function, *Unit.unknowns(), *Result);
    noteGroupNeeds(Function, *Unit.unknowns(), Out, *Result);
  }
  return Result;
}

const ir::Global *BodyBuilder::lowerGlobal(const VarDecl &Global) {
  bool Uncertain =
      Unit.unknowns() && (Unit.unknowns()->hasErrors() ||
                          Unit.unknowns()->touches(Global.getSourceRange()) ||
                          Unit.unknowns()->couldReplace(Global));
  const ir::Node *Init = nullptr;
  if (Global.hasInit())
    Init = Uncertain ? node(Op::Unknown, *Global.getInit())
                     : lower(Global.getInit());
  // An initialiser has no frame for the variables of a statement expression.
  if (!Locals.empty())
    Init = node(Op::Unknown, *Global.getInit());
  return Out.make(ir::Global{
      .Key = Unit.use(Global),
      .Declared = {Out.intern(Global.getName()), type(Global.getType()),
                   Unit.places().point(Global.getLocation())},
      .Init = Init,
      .Internal = !Global.isExternallyVisible(),
      .Constant = Global.getType().isConstant(Context)});
}

BodyBuilder::Nodes
BodyBuilder::initialisers(const CXXConstructorDecl &Constructor) {
  Nodes Steps;
  const CXXRecordDecl &Class = *Constructor.getParent();
  for (const CXXCtorInitializer *Init : Constructor.inits()) {
    const ir::Field *Field = nullptr;
    if (Init->isMemberInitializer())
      Field = Unit.types().field(*Init->getMember());
    else if (Init->isBaseInitializer())
      for (const CXXBaseSpecifier &Base : Class.bases())
        if (Context.hasSameType(Base.getType(),
                                QualType(Init->getBaseClass(), 0)))
          Field = Unit.types().base(Class, Base);
    const Expr &Value = *Init->getInit();
    if (!Field && !Init->isDelegatingInitializer())
      continue;
    ir::Node *Target = node(Field ? Op::Member : Op::Deref,
                            Field ? Field->Ty : type(Value.getType()),
                            Value.getBeginLoc(), self(Value.getBeginLoc()));
    Target->Member = Field;
    Steps.push_back(statement(Op::Initialize, Value, {Target, lower(&Value)}));
  }
  return Steps;
}

/// Stands for \p S, which may then have changed any variable.
ir::Node *BodyBuilder::truncated(const Stmt &S) {
  const auto *E = dyn_cast<Expr>(&S);
  const ir::Type *Ty = type(E ? E->getType() : Context.VoidTy);
  // A long sum is the usual cause, and Clang would recurse to examine it.
  if (const auto *Sum = dyn_cast<BinaryOperator>(&S);
      Sum && (Sum->isAdditiveOp() || Sum->isMultiplicativeOp()))
    return node(Op::Unknown, Ty, {});
  Nodes Variables;
  for (auto [Index, Local] : llvm::enumerate(Locals)) {
    ir::Node *Place = node(Op::Local, Local.Ty, {});
    Place->Value = static_cast<int64_t>(Index);
    Place->Flags |= ir::LValue;
    Variables.push_back(Place);
  }
  ir::Node *Result = node(Op::Unknown, Ty, {}, Variables);
  Result->Flags |= ir::Truncated;
  return Result;
}

ir::Node *BodyBuilder::lower(const Stmt *S) {
  if (!S)
    return nothing();
  const auto *E = dyn_cast<Expr>(S);
  if (Depth >= MaxDepth)
    return truncated(*S);
  llvm::SaveAndRestore Deeper(Depth, Depth + 1);
  return E ? lowerExpression(*E) : lowerStatement(*S);
}

ir::Node *BodyBuilder::discarded(const Stmt *S) {
  const auto *E = dyn_cast_or_null<Expr>(S);
  bool NeedsEnd = E && E->isPRValue() && E->getType().isDestructedType() &&
                  !type(E->getType())->is(ir::TypeKind::Wrapper);
  return NeedsEnd ? materialise(*E, *E, /*IsExtended=*/false) : lower(S);
}

ir::Node *BodyBuilder::declare(const VarDecl &Variable) {
  unsigned Index = addLocal(Variable);
  Unit.nameLambda(Variable);
  if (const auto *Cleanup = Variable.getAttr<CleanupAttr>()) {
    ir::Type *Owning = Out.make(*Locals[Index].Ty);
    Owning->Destructor = Unit.use(*Cleanup->getFunctionDecl());
    Locals[Index].Ty = Owning;
  }
  Nodes Operands{Variable.hasInit() ? editable(*Variable.getInit())
                                    : nothing()};
  const auto *Array = Context.getAsVariableArrayType(Variable.getType());
  if (Array && Array->getSizeExpr())
    Operands.push_back(lower(Array->getSizeExpr()));
  ir::Node *Result =
      node(Op::Declare, type(Context.VoidTy), Variable.getLocation(), Operands);
  Result->Value = Index;
  Result->Text = Locals[Index].Name;
  if (Variable.isNRVOVariable())
    Result->Flags |= ir::IsResult;
  return Result;
}

ir::Node *BodyBuilder::declareAll(const DeclStmt &S) {
  Nodes Steps;
  for (const Decl *D : S.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(D))
      if (Variable->hasLocalStorage() && !Variable->isInvalidDecl()) {
        Steps.push_back(declare(*Variable));
        // Each name that is bound to a part of a tuple is a hidden reference.
        if (const auto *Whole = dyn_cast<DecompositionDecl>(Variable))
          for (const BindingDecl *Part : Whole->bindings())
            if (const VarDecl *Holder = Part->getHoldingVar())
              Steps.push_back(declare(*Holder));
      }
  ir::Node *Result = statement(Op::Block, S, Steps);
  Result->Flags |= ir::Unscoped;
  return Result;
}

ir::Node *BodyBuilder::labelled(ir::Node *Label, const Stmt &S,
                                const Stmt *Next) {
  Label->Flags |= ir::HasLabel;
  ir::Node *Result = statement(Op::Block, S, {Label, discarded(Next)});
  Result->Flags |= ir::Unscoped;
  return Result;
}

int64_t BodyBuilder::labelNumber(const LabelDecl &Label) {
  return LabelNumbers.try_emplace(&Label, LabelNumbers.size()).first->second;
}

ir::Node *BodyBuilder::loopCondition(const DeclStmt *Variable,
                                     const Expr *Condition) {
  if (!Variable || !Condition)
    return lower(Condition);
  ir::Node *Result =
      node(Op::Block, *Condition, {lower(Variable), lower(Condition)});
  Result->Flags |= ir::Unscoped;
  return Result;
}

ir::Node *BodyBuilder::lowerStatement(const Stmt &S) {
  // Declarations that lead a statement share a scope with it.
  Nodes Steps;
  auto Lead = [&](std::initializer_list<const Stmt *> Leading) {
    for (const Stmt *Step : Leading)
      if (Step)
        Steps.push_back(lower(Step));
  };
  auto Finish = [&](ir::Node *Last) {
    Steps.push_back(Last);
    return Steps.size() == 1 ? Last : statement(Op::Block, S, Steps);
  };

  if (const auto *Compound = dyn_cast<CompoundStmt>(&S)) {
    for (const Stmt *Step : Compound->body())
      Steps.push_back(Step == YieldsValue ? lower(Step) : discarded(Step));
    // A block is placed at its closing brace, where its variables die.
    return node(Op::Block, type(Context.VoidTy), Compound->getRBracLoc(),
                Steps);
  }
  if (const auto *Declaration = dyn_cast<DeclStmt>(&S))
    return declareAll(*Declaration);
  if (const auto *If = dyn_cast<IfStmt>(&S)) {
    Lead({If->getInit(), If->getConditionVariableDeclStmt()});
    return Finish(statement(Op::If, S,
                            {lower(If->getCond()), discarded(If->getThen()),
                             discarded(If->getElse())}));
  }
  if (const auto *While = dyn_cast<WhileStmt>(&S))
    return statement(
        Op::Loop, S,
        {loopCondition(While->getConditionVariableDeclStmt(), While->getCond()),
         discarded(While->getBody()), nothing()});
  if (const auto *Do = dyn_cast<DoStmt>(&S)) {
    const ir::Node *Body = discarded(Do->getBody());
    ir::Node *Loop =
        statement(Op::Loop, S, {lower(Do->getCond()), Body, nothing()});
    Loop->Flags |= ir::TestsLast;
    return Loop;
  }
  if (const auto *For = dyn_cast<ForStmt>(&S)) {
    Lead({For->getInit()});
    return Finish(statement(
        Op::Loop, S,
        {loopCondition(For->getConditionVariableDeclStmt(), For->getCond()),
         discarded(For->getBody()), lower(For->getInc())}));
  }
  if (const auto *For = dyn_cast<CXXForRangeStmt>(&S)) {
    Lead({For->getInit(), For->getRangeStmt(), For->getBeginStmt(),
          For->getEndStmt()});
    const ir::Node *Body =
        statement(Op::Block, S,
                  {lower(For->getLoopVarStmt()), discarded(For->getBody())});
    return Finish(statement(
        Op::Loop, S, {lower(For->getCond()), Body, lower(For->getInc())}));
  }
  if (const auto *Switch = dyn_cast<SwitchStmt>(&S)) {
    Lead({Switch->getInit(), Switch->getConditionVariableDeclStmt()});
    size_t LabelsBefore = PlacedLabels.size();
    ir::Node *Result = statement(
        Op::Switch, S, {lower(Switch->getCond()), lower(Switch->getBody())});
    if (PlacedLabels.size() == LabelsBefore)
      Result->Flags &= ~ir::HasLabel;
    return Finish(Result);
  }
  if (const auto *Case = dyn_cast<CaseStmt>(&S)) {
    const Expr *Last = Case->getRHS() ? Case->getRHS() : Case->getLHS();
    return labelled(statement(Op::Case, S,
                              {constantOrUnknown(*Case->getLHS()),
                               constantOrUnknown(*Last)}),
                    S, Case->getSubStmt());
  }
  if (const auto *Default = dyn_cast<DefaultStmt>(&S))
    return labelled(statement(Op::Case, S), S, Default->getSubStmt());
  if (const auto *Label = dyn_cast<LabelStmt>(&S)) {
    ir::Node *Placed = PlacedLabels[Label->getDecl()] = statement(Op::Label, S);
    Placed->Value = labelNumber(*Label->getDecl());
    return labelled(Placed, S, Label->getSubStmt());
  }
  if (const auto *Goto = dyn_cast<GotoStmt>(&S)) {
    ir::Node *Result = statement(Op::Goto, S);
    if (ir::Node *Earlier = PlacedLabels.lookup(Goto->getLabel())) {
      Earlier->Flags |= ir::LoopHead;
      Result->Flags |= ir::LoopHead;
    }
    Result->Value = labelNumber(*Goto->getLabel());
    return Result;
  }
  if (const auto *Return = dyn_cast<ReturnStmt>(&S))
    return statement(Op::Return, S, lower(Return->getRetValue()));
  if (const auto *Try = dyn_cast<CXXTryStmt>(&S)) {
    Steps.push_back(lower(Try->getTryBlock()));
    for (unsigned I = 0; I < Try->getNumHandlers(); ++I)
      Steps.push_back(lower(Try->getHandler(I)->getHandlerBlock()));
    return statement(Op::Try, S, Steps);
  }
  if (const auto *Attributed = dyn_cast<AttributedStmt>(&S))
    return lower(Attributed->getSubStmt());
  if (const auto *Directive = dyn_cast<OMPExecutableDirective>(&S))
    return lower(Directive->hasAssociatedStmt() ? Directive->getRawStmt()
                                                : nullptr);
  if (const auto *Coroutine = dyn_cast<CoroutineBodyStmt>(&S))
    return lower(Coroutine->getBody());
  if (const auto *Return = dyn_cast<CoreturnStmt>(&S)) {
    Steps.push_back(node(Op::Unknown, type(Context.VoidTy), S.getBeginLoc(),
                         lower(Return->getOperand())));
    return Finish(statement(Op::Return, S, nothing()));
  }
  if (isa<BreakStmt>(S))
    return statement(Op::Break, S);
  if (isa<ContinueStmt>(S))
    return statement(Op::Continue, S);
  if (isa<NullStmt>(S))
    return nothing();
  for (const Stmt *Child : S.children())
    if (isa_and_nonnull<Expr>(Child))
      Steps.push_back(lower(Child));
  ir::Node *Result = statement(Op::Unknown, S, Steps);
  // Assembly names what it touches.
  Result->Flags |= isa<AsmStmt>(S) ? 0 : ir::Truncated;
  return Result;
}

} // namespace ocltidy::frontend
