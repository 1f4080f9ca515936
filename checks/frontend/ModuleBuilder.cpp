#include "checks/frontend/ModuleBuilder.h"
#include "checks/frontend/BodyBuilder.h"
#include "checks/frontend/Frontend.h"
#include "checks/frontend/Libraries.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;

namespace ocltidy::frontend {

ModuleBuilder::ModuleBuilder(ASTContext &Context, const Preprocessor &PP,
                             const Uncertainty *Unknowns)
    : Context(Context), Unknowns(Unknowns), Places(*Out, PP),
      TypeTable(*Out, Context, Places, Unknowns,
                [this](const FunctionDecl &Function) { return use(Function); }),
      Mangler(Context) {
  const SourceManager &SM = Context.getSourceManager();
  Out->MainFile = Places.file(SM.getMainFileID());
  if (!Out->MainFile)
    Out->MainFile = Out->make(ir::File{"/<input>"});
  llvm::SmallString<256> Directory(".");
  SM.getFileManager().makeAbsolutePath(Directory);
  Out->Directory = Out->intern(Directory.str().drop_back(2));
  Out->PointerSize =
      Context.getTypeSizeInChars(Context.VoidPtrTy).getQuantity();
  TypeTable.noteTypeMacros(PP);
  if (Context.getLangOpts().CPlusPlus) {
    auto IsDefined = [&](StringRef Macro) {
      return PP.getIdentifierInfo(Macro)->hasMacroDefinition();
    };
    Out->BindingsThrow = bindingsThrow(Context);
    Out->BindingsBuildCL2 = IsDefined("CL_HPP_TARGET_OPENCL_VERSION") &&
                            !IsDefined("CL_HPP_CL_1_2_DEFAULT_BUILD");
  }
  const MacroInfo *Target =
      PP.getMacroInfo(PP.getIdentifierInfo("CL_TARGET_OPENCL_VERSION"));
  // The bindings define it as their own target.
  if (Target && Target->getNumTokens() == 1 &&
      Target->tokens().front().is(tok::identifier))
    Target = PP.getMacroInfo(Target->tokens().front().getIdentifierInfo());
  unsigned Version = 0;
  Out->TargetsBefore21 = Target && Target->getNumTokens() == 1 &&
                         !StringRef(PP.getSpelling(Target->tokens().front()))
                              .getAsInteger(10, Version) &&
                         Version < 210;
}

std::unique_ptr<ir::Module> ModuleBuilder::build() && {
  // clangd narrows the scope to the main file, which spares its preamble.
  for (const Decl *D : Context.getTraversalScope())
    collect(*D);
  // Lowering one definition appends those that it uses.
  for (; !Worklist.empty(); Worklist.pop_front()) {
    if (const auto *Function = dyn_cast<FunctionDecl>(Worklist.front()))
      Out->Functions.push_back(BodyBuilder(*this).lowerFunction(*Function));
    else
      Out->Globals.push_back(
          BodyBuilder(*this).lowerGlobal(cast<VarDecl>(*Worklist.front())));
  }
  return std::move(Out);
}

void ModuleBuilder::collect(const Decl &D) {
  // Most declarations define nothing, and where one lies is slow to find.
  const auto *Function = dyn_cast<FunctionDecl>(&D);
  if (Function ? !Function->doesThisDeclarationHaveABody()
               : isa<TypedefNameDecl, EnumDecl, FieldDecl>(D) ||
                     (isa<RecordDecl>(D) && !isa<CXXRecordDecl>(D)))
    return;
  if (D.isInvalidDecl() || (!isa<TranslationUnitDecl>(D) && isLibrary(D)))
    return;
  if (Function) {
    if (Function->isImplicit() || Function->isDependentContext())
      return;
    const Stmt *Body = Function->getBody();
    bool InMainFile =
        Body && Places.point(Body->getBeginLoc()).In == Out->MainFile;
    if (InMainFile || Function->isVirtualAsWritten() ||
        (Function->isExternallyVisible() && !Function->isInlined()))
      use(*Function);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&D)) {
    if (Variable->isThisDeclarationADefinition() && !Variable->isTemplated() &&
        Variable->isExternallyVisible())
      use(*Variable);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(&D)) {
    if (Template->isCanonicalDecl())
      for (const FunctionDecl *Instance : Template->specializations())
        collect(*Instance);
  } else if (const auto *Template = dyn_cast<ClassTemplateDecl>(&D)) {
    if (Template->isCanonicalDecl())
      for (const auto *Instance : Template->specializations())
        collect(*Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(&D)) {
    if (const NamedDecl *Named = Friend->getFriendDecl())
      if (isa<FunctionDecl>(Named))
        collect(*Named);
  } else if (const auto *Scope = dyn_cast<DeclContext>(&D)) {
    for (const Decl *Member : Scope->decls())
      collect(*Member);
  }
}

StringRef ModuleBuilder::use(const FunctionDecl &Function) {
  StringRef &Key = Keys[Function.getCanonicalDecl()];
  if (!Key.empty())
    return Key;
  const FunctionDecl *Definition = nullptr;
  bool Defined = Function.hasBody(Definition) && Definition->getBody() &&
                 !Definition->isInvalidDecl() && !isLibrary(*Definition) &&
                 !Definition->isDependentContext();
  bool Mangles = (Defined || !isLibrary(Function)) &&
                 !Function.isInvalidDecl() && !Function.isDependentContext();
  std::string Name = Mangles ? Mangler.getName(&Function) : "";
  if (Name.empty())
    Name = plainName(Function);
  // No other module's function may stand in where this one is not loaded.
  if (Defined && !Function.isExternallyVisible())
    Name.insert(0, (Out->MainFile->Path + ":").str());
  Key = Out->intern(Name);
  if (Defined)
    Worklist.push_back(Definition);
  return Key;
}

StringRef ModuleBuilder::use(const VarDecl &Global) {
  StringRef &Key = Keys[Global.getCanonicalDecl()];
  if (!Key.empty())
    return Key;
  // The name comes last, where messages find it.
  std::string Name = Global.getQualifiedNameAsString();
  if (!Global.isExternallyVisible())
    Name.insert(0,
                (Out->MainFile->Path + ":" + Twine(Keys.size()) + "::").str());
  else if (Global.isStaticLocal() || isa<VarTemplateSpecializationDecl>(Global))
    Name.insert(0, Mangler.getName(&Global) + "::");
  Key = Out->intern(Name);
  const VarDecl *Definition = nullptr;
  if (!Global.getAnyInitializer(Definition))
    Definition = Global.getDefinition() ? Global.getDefinition()
                                        : Global.getMostRecentDecl();
  if ((Definition->hasInit() || Definition->isThisDeclarationADefinition()) &&
      !Definition->isInvalidDecl() && !isLibrary(*Definition))
    Worklist.push_back(Definition);
  return Key;
}

void ModuleBuilder::nameLambda(const VarDecl &Variable) {
  if (const auto *Lambda = dyn_cast_or_null<LambdaExpr>(
          Variable.hasInit() ? Variable.getInit()->IgnoreUnlessSpelledInSource()
                             : nullptr))
    LambdaNames[Lambda->getLambdaClass()] = Variable.getName();
}

StringRef ModuleBuilder::nameOf(const FunctionDecl &Function) {
  if (!isLambdaCallOperator(&Function))
    return Out->intern(plainName(Function));
  StringRef Name = LambdaNames.lookup(Function.getDeclContext());
  return Out->intern(Name.empty() ? "(lambda)" : Name);
}

const ir::Callee *ModuleBuilder::callee(const FunctionDecl &Function) {
  if (const ir::Callee *Known = Callees.lookup(Function.getCanonicalDecl()))
    return Known;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
  bool HasObject = Method && Method->isImplicitObjectMemberFunction();
  SmallVector<ir::Variable> Params;
  if (HasObject)
    Params.push_back({"this", TypeTable.lower(Method->getThisType())});
  for (const ParmVarDecl *Param : Function.parameters())
    Params.push_back(
        {Out->intern(Param->getName()), TypeTable.lower(Param->getType())});
  const ir::Callee *Result = Out->make(ir::Callee{
      .Name = Out->intern(plainName(Function)),
      .Key = use(Function),
      .Params = Out->copy<ir::Variable>(Params),
      .Result = TypeTable.lower(Function.getReturnType()),
      .Method = HasObject,
      .Constructor = isa<CXXConstructorDecl>(Function),
      .Virtual = Method && Method->isVirtual() &&
                 !Method->hasAttr<FinalAttr>() &&
                 !Method->getParent()->isEffectivelyFinal(),
      .NoReturn = Function.isNoReturn(),
      .Library = isLibrary(Function) || Function.getBuiltinID() != 0 ||
                 (Function.isImplicit() && Context.getLangOpts().OpenCL),
      .Binding = isBinding(Function),
      .Standard = isStandard(Function),
      .Pure = Function.hasAttr<PureAttr>() || Function.hasAttr<ConstAttr>()});
  return Callees[Function.getCanonicalDecl()] = Result;
}

std::unique_ptr<ir::Module> lowerTranslationUnit(ASTContext &Context,
                                                 const Preprocessor &PP) {
  return ModuleBuilder(Context, PP, nullptr).build();
}

} // namespace ocltidy::frontend
