#include "checks/frontend/Libraries.h"
#include "checks/frontend/Frontend.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace ocltidy::frontend {

static const NamedDecl *findMember(const DeclContext &Scope, StringRef Name) {
  auto Found = Scope.lookup(&Scope.getParentASTContext().Idents.get(Name));
  return Found.empty() ? nullptr : Found.front();
}

static const NamespaceDecl *outermostNamespace(const Decl &D) {
  const NamespaceDecl *Outermost = nullptr;
  for (const DeclContext *In = D.getDeclContext(); In; In = In->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(In))
      Outermost = Namespace;
  return Outermost;
}

/// The functor of the bindings for OpenCL 1.1 holds its queue and its ranges,
/// and is evaluated like a user's class.
static bool isBoundKernel(const Decl &D) {
  const auto *Method = dyn_cast<CXXMethodDecl>(&D);
  if (Method && Method->getIdentifier() && Method->getName() == "bind")
    return true;
  const auto *Class = dyn_cast<CXXRecordDecl>(&D);
  if (!Class)
    Class = dyn_cast<CXXRecordDecl>(D.getDeclContext());
  return Class && Class->getName() == "KernelFunctor" &&
         !Class->getDescribedClassTemplate() &&
         !isa<ClassTemplateSpecializationDecl>(Class);
}

bool isFirstBindingsFile(StringRef Path) {
  return llvm::sys::path::filename(Path) == "cl.hpp";
}

bool isBinding(const Decl &D) {
  const NamespaceDecl *Namespace = outermostNamespace(D);
  if (!Namespace || Namespace->getName() != "cl" || isBoundKernel(D))
    return false;
  // Projects add to namespace cl too, so ask for the bindings' own file.
  const auto *Detail =
      dyn_cast_or_null<NamespaceDecl>(findMember(*Namespace, "detail"));
  const NamedDecl *Base = Detail ? findMember(*Detail, "Wrapper") : nullptr;
  const SourceManager &SM = D.getASTContext().getSourceManager();
  return Base && SM.getFileID(SM.getExpansionLoc(Base->getLocation())) ==
                     SM.getFileID(SM.getExpansionLoc(D.getLocation()));
}

static bool isThinWrapper(const Decl &D, SourceLocation Loc) {
  static constexpr StringRef Headers[] = {
      "buffer",       "command_queue",   "context",      "event",
      "extents",      "get_object_info", "image1d",      "image2d",
      "image3d",      "image_format",    "image_object", "kernel",
      "local_buffer", "memory_object",   "program",      "user_event",
      "wait_list"};
  const NamespaceDecl *Namespace = outermostNamespace(D);
  if (!Namespace || isa<NamespaceDecl>(D) ||
      (Namespace->getName() != "boost" && Namespace->getName() != "cl"))
    return false;
  StringRef File = D.getASTContext().getSourceManager().getFilename(Loc);
  if (Namespace->getName() == "cl")
    return isBoundKernel(D) || isFirstBindingsFile(File);
  return File.contains("boost/compute/") &&
         llvm::is_contained(Headers, llvm::sys::path::stem(File));
}

bool isLibrary(const Decl &D) {
  const SourceManager &SM = D.getASTContext().getSourceManager();
  SourceLocation Loc = SM.getExpansionLoc(D.getLocation());
  return Loc.isInvalid() ||
         (SM.isInSystemHeader(Loc) && !isThinWrapper(D, Loc)) || isBinding(D);
}

bool isStandard(const FunctionDecl &Function) {
  if (Function.getBuiltinID() != 0)
    return true;
  if (!isLibrary(Function))
    return false;
  if (const NamespaceDecl *Namespace = outermostNamespace(Function))
    return Namespace->getName() == "std" || Namespace->getName() == "__gnu_cxx";
  // The headers of C and POSIX whose functions, but for a few that the
  // summaries name, neither keep a pointer nor run the program's code.
  static constexpr StringRef Headers[] = {
      "assert",  "ctype",  "errno",  "fcntl",  "inttypes",  "libgen",
      "libintl", "locale", "malloc", "math",   "mathcalls", "mman",
      "new",     "stat",   "stdio",  "stdlib", "string",    "strings",
      "time",    "unistd", "wchar"};
  const SourceManager &SM = Function.getASTContext().getSourceManager();
  StringRef Header = llvm::sys::path::stem(SM.getFilename(
      SM.getExpansionLoc(Function.getCanonicalDecl()->getLocation())));
  return Function.isImplicit() || llvm::is_contained(Headers, Header) ||
         Header.ends_with("intrin");
}

bool dispatches(const CXXRecordDecl &Class) {
  // Parts of the names of the classes that erase a type, keep a reference or
  // synchronise with other threads.
  static constexpr StringRef Words[] = {"atomic",
                                        "barrier",
                                        "condition_variable",
                                        "coroutine_handle",
                                        "function",
                                        "future",
                                        "insert_iterator",
                                        "latch",
                                        "lock",
                                        "move_iterator",
                                        "mutex",
                                        "packaged_task",
                                        "polymorphic_allocator",
                                        "promise",
                                        "reference_wrapper",
                                        "reverse_iterator",
                                        "semaphore",
                                        "span",
                                        "stop_",
                                        "thread"};
  StringRef Name = Class.getName();
  return Name == "any" ||
         (Name.ends_with("_view") && !Name.contains("string")) ||
         llvm::any_of(Words,
                      [&](StringRef Word) { return Name.contains(Word); });
}

bool bindingsThrow(const ASTContext &Context) {
  const auto *Namespace = dyn_cast_or_null<NamespaceDecl>(
      findMember(*Context.getTranslationUnitDecl(), "cl"));
  return Namespace && findMember(*Namespace, "Error");
}

std::string plainName(const NamedDecl &D) {
  std::string Name = isa<CXXConstructorDecl>(D) ? "new" : D.getNameAsString();
  if (isa<CXXConversionDecl>(D))
    Name = "operator cast";
  for (const DeclContext *In = D.getDeclContext(); In; In = In->getParent()) {
    const auto *Named = dyn_cast<NamedDecl>(In);
    if (Named && Named->getIdentifier() && !In->isInlineNamespace() &&
        !In->isFunctionOrMethod())
      Name.insert(0, (Named->getName() + "::").str());
  }
  return Name;
}

/// make_unique and its kin: only their bodies make Clang instantiate the
/// constructor of a user's template.
static bool forwardsArguments(const FunctionDecl &Function) {
  return llvm::any_of(Function.parameters(), [](const ParmVarDecl *Param) {
    return Param->isParameterPack();
  });
}

bool canSkipBody(const Decl &D) {
  // Sema itself keeps constexpr functions and those with a deduced result.
  const FunctionDecl *Function = D.getAsFunction();
  return Function && isLibrary(D) &&
         (isBinding(D) || !forwardsArguments(*Function));
}

} // namespace ocltidy::frontend
