// opencl-context-mismatch: one call is given objects of different contexts.

#include "checks/rules/Rule.h"
#include "checks/rules/support/Refusal.h"

namespace ocltidy::rules {
namespace {

/// An object of a call, and the context that it belongs to.
struct Member {
  const Operand *Given;
  /// The call that created the context; null for the bindings' default one.
  const Event *Context;
};

} // namespace

/// Empty where the context of \p Given is not known.
static std::optional<const Event *> contextOf(const Operand &Given,
                                              const Trace &Seen) {
  const Event *Made = Given.creation();
  if (!Made)
    return std::nullopt;
  if (Made->Api->Name.starts_with("clCreateContext"))
    return Made;
  if (const Operand &Context = Made->other("context"))
    return contextOf(Context, Seen);
  // An event's context is that of its queue, and so on.
  if (Made->Completion == Given.V.object())
    return contextOf((*Made)[Role::Queue], Seen);
  for (Role Owner : {Role::Program, Role::Memory, Role::Queue})
    if ((*Made)[Owner])
      return contextOf((*Made)[Owner], Seen);
  bool TakesDefault =
      Made->Api->Binding && (Made->Does == Operation::CreateBuffer ||
                             Made->Does == Operation::CreateProgram ||
                             Made->Does == Operation::CreateQueue);
  if (TakesDefault && Seen.Root->isMain() && !Seen.MaySetDefaults)
    return nullptr;
  return std::nullopt;
}

static void report(Context &Check, const Event &Call, const Member &First,
                   const Member &Odd) {
  // An argument that does not suit its kernel has no error of its own.
  cl_int Error =
      Call.Does == Operation::SetArg ? CL_SUCCESS : CL_INVALID_CONTEXT;
  Violation &Found = Check.report(
      Call, blame(*Odd.Given),
      Refusal{say("{0} and {1} belong to different contexts",
                  nameOf(*Odd.Given->V.Target), nameOf(*First.Given->V.Target)),
              Error, ForeignContext{Odd.Given->Made}});
  for (const Member *One : {&Odd, &First}) {
    std::string Name = nameOf(*One->Given->V.Target);
    if (One->Context)
      Found.note(*One->Context->Call,
                 say("the context of {0} is created here", Name));
    else
      Found.note(*One->Given->Made->Call,
                 say("{0} is made in the default context here", Name));
  }
}

void checkContextMismatch(Context &Check) {
  // One object in the wrong context is one mistake, however often it is used.
  llvm::SmallPtrSet<const ir::Node *, 4> Reported;
  for (const Event &Call : Check.calls()) {
    if (Call.Api->Described || restsOnGuess(Call.Reached))
      continue;
    llvm::SmallVector<const Operand *> Objects{
        &Call[Role::Queue], &Call[Role::Kernel], &Call[Role::Memory],
        &Call[Role::Memory2]};
    if (Call.Does == Operation::SetArg)
      Objects.push_back(&Call.Pointee);
    llvm::append_range(Objects, llvm::make_pointer_range(Call.Waits));
    std::optional<Member> First;
    for (const Operand *Given : Objects) {
      std::optional<const Event *> Owner = contextOf(*Given, Check.Seen);
      if (Owner && !First)
        First = {Given, *Owner};
      else if (Owner && *Owner != First->Context &&
               Reported.insert(Given->Made->Call->At).second)
        report(Check, Call, *First, {Given, *Owner});
    }
  }
}

} // namespace ocltidy::rules
