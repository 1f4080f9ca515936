#include "checks/summary/Signatures.h"
#include "checks/ir/Spelling.h"

using llvm::StringRef;
using ocltidy::api::Role;
using ocltidy::ir::TypeKind;

namespace ocltidy::summary {

namespace {

/// One argument, as its callee sees it.
struct Passed {
  Passed(const CallSite &Site, size_t Index);

  /// What the callee is given the address of; null for a plain value.
  const ir::Type *Target = nullptr;
  /// The argument's type before any cast.
  const ir::Type &Ty;
  bool IsConstant = false;
  /// An aggregate that the callee gets a copy of.
  bool IsCopy = false;
  bool IsObject = false;
};

} // namespace

Passed::Passed(const CallSite &Site, size_t Index)
    : Ty(*ir::withoutCasts(*Site.Arguments[Index]).Ty) {
  const ir::Callee &Callee = Site.Callee;
  const ir::Node &Given = *Site.Arguments[Index];
  const ir::Type *Param =
      Index < Callee.Params.size() ? Callee.Params[Index].Ty : nullptr;
  IsObject =
      Index == 0 && (Callee.Method || Callee.Name == "std::vector::push_back");
  bool IsAddress = Given.has(ir::LValue) || (IsObject && Callee.Constructor);
  IsCopy = !IsAddress && Given.Ty->isAggregate();
  Target = IsAddress || IsCopy ? Given.Ty
           : Ty.Element        ? Ty.Element
                               : Given.Ty->Element;
  // Of the library's functions with variable arguments, only scanf writes.
  IsConstant =
      IsCopy ||
      (Param       ? Param->ConstTarget
       : IsAddress ? false
                   : Given.Ty->ConstTarget ||
                         (Callee.Standard && !Callee.Name.contains("scanf")));
}

/// What code may do of which nothing is known.
static Effects opaque(const CallSite &Site, Audience Reach) {
  Effects Result;
  Result.clobber(Reach);
  for (size_t Index = 0; Index < Site.Arguments.size(); ++Index) {
    Passed Arg(Site, Index);
    if (Arg.Target || Arg.Ty.holdsAddresses())
      Result.add(AccessPath::argument(Index, Arg.IsCopy ? 2 : 1),
                 Arg.IsConstant && !Arg.IsCopy ? Shares : Escapes);
  }
  Result.addReturn({});
  return Result;
}

/// Whether a library that is given a \p Ty can act beyond it.
static bool dispatches(const ir::Type &Ty, unsigned Levels = 4) {
  if (Ty.Dispatches ||
      (Ty.is(TypeKind::Pointer) && Ty.Element->is(TypeKind::Other) &&
       Ty.Element->Dispatches))
    return true;
  if (Levels == 0 || Ty.is(TypeKind::Pointer))
    return false;
  auto Inner = [&](const ir::Type *Part) {
    return dispatches(*Part, Levels - 1);
  };
  if (Ty.is(TypeKind::Array) || Ty.is(TypeKind::PointerLike))
    return Inner(Ty.Element) || Ty.Owns != ir::Ownership::None;
  return Ty.Library ? llvm::any_of(Ty.Arguments, Inner)
                    : llvm::any_of(Ty.Fields, [&](const ir::Field *Member) {
                        return Inner(Member->Ty);
                      });
}

/// The standard functions that keep a pointer, use one that was kept, or wait
/// for a thread or a signal.
static bool reachesOutside(StringRef Name) {
  static constexpr StringRef Names[] = {"fclose",
                                        "fflush",
                                        "fmemopen",
                                        "fopencookie",
                                        "nanosleep",
                                        "open_memstream",
                                        "pause",
                                        "putenv",
                                        "raise",
                                        "read",
                                        "setbuf",
                                        "setjmp",
                                        "_setjmp",
                                        "__sigsetjmp",
                                        "setvbuf",
                                        "sleep",
                                        "usleep",
                                        "std::async",
                                        "std::atomic_thread_fence"};
  return llvm::is_contained(Names, Name) || Name.starts_with("pthread_") ||
         Name.starts_with("std::this_thread") ||
         Name.starts_with("__atomic_") || Name.starts_with("__sync_");
}

bool callsBackAtOnce(const CallSite &Site) {
  const ir::Callee &Callee = Site.Callee;
  const ir::Type &Result = *Site.Call.Ty;
  return Callee.Standard && !Callee.Method &&
         Callee.Name.starts_with("std::") && !reachesOutside(Callee.Name) &&
         !(Result.Library && Result.is(TypeKind::Record));
}

static bool runsOtherCode(const CallSite &Site, llvm::ArrayRef<size_t> Called) {
  const ir::Callee &Callee = Site.Callee;
  if (reachesOutside(Callee.Name) ||
      (Callee.Name == "std::construct_at" && dispatches(*Site.Call.Ty)))
    return true;
  bool IsCxx = Callee.Name.contains("::");
  for (size_t Index = 0; Index < Site.Arguments.size(); ++Index) {
    Passed Arg(Site, Index);
    const ir::Type &Seen = Arg.Target ? *Arg.Target : Arg.Ty;
    // Looking into a container runs no code of its elements.
    bool OnlyLooks = Arg.IsObject && !Seen.Dispatches &&
                     Seen.Arguments.size() < 2 &&
                     (Arg.IsConstant || program::onlyInspects(Callee.Name));
    bool IsFunction = Seen.is(TypeKind::Other) && Seen.Dispatches;
    if (!OnlyLooks && !llvm::is_contained(Called, Index) &&
        (IsCxx ? dispatches(Seen) : IsFunction))
      return true;
  }
  return false;
}

/// Whether the result of \p Site, or its object, can keep an argument.
static bool mayKeepArguments(const CallSite &Site) {
  if (Site.Arguments.empty() || !Site.Callee.Name.contains("::"))
    return false;
  Passed First(Site, 0);
  const ir::Type &Keeper =
      First.IsObject && First.Target ? *First.Target : *Site.Call.Ty;
  bool Changes = !First.IsObject || (!First.IsConstant &&
                                     !program::onlyInspects(Site.Callee.Name));
  return Changes && Keeper.holdsAddresses() && !Keeper.is(TypeKind::Text) &&
         !Keeper.isPointer();
}

static Effects standard(const CallSite &Site, llvm::ArrayRef<size_t> Called) {
  const ir::Callee &Callee = Site.Callee;
  bool IsCxx = Callee.Name.contains("::");
  bool Inspects =
      IsCxx ? program::onlyInspects(Callee.Name) : Callee.Name == "free";
  bool Keeps = mayKeepArguments(Site);
  bool YieldsAddress = Site.Call.has(ir::LValue) || Site.Call.Ty->isPointer();
  Effects Result;
  llvm::SmallVector<size_t> Sources;
  for (size_t Index = 0; Index < Site.Arguments.size(); ++Index) {
    Passed Arg(Site, Index);
    AccessPath Path = AccessPath::argument(Index);
    if (!Arg.Target) {
      Result.add(Path, Keeps && Arg.Ty.holdsAddresses() ? Escapes : 0);
      continue;
    }
    const ir::Type &Target = *Arg.Target;
    if (llvm::is_contained(Called, Index))
      continue;
    if (!Arg.IsConstant && !Inspects) {
      // The program keeps nothing in a FILE, or in a container's own words.
      Result.add(Path, Target.Library && (!IsCxx || Arg.IsObject)
                           ? Fills
                           : storeOf(Target));
      if (Target.ownsStorage() && Target.Element)
        Result.add(Path.deeper(), storeOf(*Target.Element));
    }
    if (Keeps && !Arg.IsObject && !Arg.IsCopy && !Target.is(TypeKind::Text))
      Result.add(Path, Arg.IsConstant ? Shares : Escapes);
    if (!Arg.IsObject && !Target.is(TypeKind::Text) &&
        (IsCxx || Arg.IsConstant) &&
        (Target.holdsAddresses() || Target.is(TypeKind::Void)))
      Sources.push_back(Index);
    bool IsText = Target.is(TypeKind::Text) || Target.Size == 1;
    if ((YieldsAddress || (Arg.IsObject && Site.Call.Ty->holdsAddresses())) &&
        !IsText && (Arg.IsObject || !Callee.Method))
      Result.addReturn(Target.ownsStorage() ? Path.deeper() : Path);
  }
  // What writes memory may copy addresses into it.
  if (Keeps || llvm::any_of(Result.Paths, [](const auto &Entry) {
        return Entry.second & Writes;
      }))
    for (size_t Index : Sources)
      Result.add(AccessPath::argument(Index, 2), Escapes);
  if (Keeps)
    Result.addReturn({});
  Result.ReadsOutside = !IsCxx || Site.Arguments.empty();
  return Result;
}

EffectSet effectOn(api::Role Is, const api::Function &Api) {
  using enum api::Operation;
  switch (Is) {
  case Role::Object:
    return Api.Does == Retain || Api.Does == Release || Api.Does == Adopt
               ? Counts
               : 0;
  case Role::Kernel:
    return Api.Does == SetArg || Api.Does == SetArgSvm || Api.Does == Invoke
               ? SetsArguments
               : 0;
  case Role::Memory:
    return Api.Does == Map || Api.Does == Unmap ? Maps : 0;
  case Role::Program:
    return Api.Does == BuildProgram ? Builds : 0;
  default:
    return 0;
  }
}

static Effects openCL(const CallSite &Site, const api::Function &Api) {
  Effects Result;
  Result.ReadsOutside = true;
  bool MayWait = Api.position(Role::Blocking) || Api.position(Role::WaitList) ||
                 Api.position(Role::HostEnd) || Api.position(Role::Queue) ||
                 Api.Name == "clSetUserEventStatus" || Api.Name == "clFlush" ||
                 Api.Does == api::Operation::Finish ||
                 Api.Does == api::Operation::Wait || Api.mayHideWait() ||
                 Api.Name == "clGetEventProfilingInfo";
  Result.add({}, MayWait ? Waits : 0);
  bool HasCallback = llvm::any_of(Site.Arguments, [](const ir::Node *Arg) {
    const ir::Node &Given = ir::withoutCasts(*Arg);
    return Given.is(ir::Op::Function) ||
           (!Given.is(ir::Op::Integer) && Arg->Ty->is(TypeKind::Pointer) &&
            dispatches(*Arg->Ty));
  });
  if (HasCallback)
    Result.clobber(Audience::Anyone);
  for (size_t Index = 0;
       Index < Site.Arguments.size() && Index < Api.Params.size(); ++Index) {
    Passed Arg(Site, Index);
    Role Is = Api.Params[Index].Is;
    // The bindings pass the address of what holds a handle.
    AccessPath Path = AccessPath::argument(Index);
    Result.add(Arg.Target ? Path.deeper() : Path, effectOn(Is, Api));
    if (Arg.Target && !Arg.IsConstant && !Arg.IsObject && Api.mayWrite(Index))
      Result.add(Path, storeOf(*Arg.Target));
    if (HasCallback && Is == Role::None &&
        Site.Arguments[Index]->Ty->isPointer())
      Result.add(Path, Arg.IsConstant ? Shares : Escapes);
  }
  return Result;
}

Effects effectsBySignature(const CallSite &Site, const api::Function *Api,
                           llvm::ArrayRef<size_t> Called) {
  const ir::Callee &Callee = Site.Callee;
  if (Api && !Api->Extension)
    return openCL(Site, *Api);
  if (Callee.Pure) {
    Effects Result;
    Result.ReadsOutside = !Callee.Standard && Site.Arguments.empty();
    for (size_t Index = 0; Index < Site.Arguments.size(); ++Index)
      if (Site.Call.Ty->holdsAddresses() &&
          storeOf(Site.Call.Ty->Element ? *Site.Call.Ty->Element
                                        : *Site.Call.Ty) == Writes)
        Result.addReturn(AccessPath::argument(Index));
    return Result;
  }
  // The bindings' methods that make no OpenCL call only keep their own state.
  bool IsSpecified =
      Callee.Standard ||
      (Callee.Binding && (Callee.Method || Callee.Name.ends_with("Local")));
  if (IsSpecified && !runsOtherCode(Site, Called))
    return standard(Site, Called);
  Effects Result =
      opaque(Site, Callee.Library ? Audience::Anyone : Audience::OtherFiles);
  // The bindings have a queue of their own, and an extension may use any.
  Result.add({}, Api || Callee.Binding ? Waits : 0);
  // A generic lambda has a body that no instance may show.
  for (const ir::Node *Arg : Site.Arguments)
    if (llvm::is_contained(Arg->Ty->CallOperators, ""))
      Result.clobber(Audience::OwnCode);
  return Result;
}

} // namespace ocltidy::summary
