// Checks the objects of a call before the driver sees them, as a dead one may
// crash it.

#include "runtime-verify/layer/sanitizer/Checks.h"

namespace ocltidy::verify {
namespace {

class HandleCheck {
public:
  HandleCheck(Call &C, Objects &Known)
      : C(C), Known(Known), Name(C.Callee.Name.data()) {}

  bool run();

private:
  bool isDead(const ObjectRef &Given);
  bool check(const ObjectRef &Given, const std::string &Where);
  bool checkWaitList();
  bool checkKernelArguments();

  Call &C;
  Objects &Known;
  const char *Name;
  /// The first object of the call that has a context.
  ObjectRef First;
};

} // namespace

bool HandleCheck::isDead(const ObjectRef &Given) {
  if (Given->References != 0 ||
      (Given->IsBorrowed && C.Callee.Does != Operation::Release))
    return false;
  // An extension may have made another object at its address.
  if (Known.UsesExtensions &&
      (factsOf<MemoryFacts>(Given) || factsOf<EventFacts>(Given) ||
       factsOf<QueueFacts>(Given) || factsOf<ProgramFacts>(Given))) {
    Known.forget(Given->Handle);
    return false;
  }
  return true;
}

/// \p Where is empty for a parameter of the call itself.
bool HandleCheck::check(const ObjectRef &Given, const std::string &Where) {
  if (!Given)
    return true;
  if (isDead(Given)) {
    Report(C.Callee.Does == Operation::Release
               ? Report("object-lifetime", Symptom::State, *C.At,
                        "'%s' releases the %s once more than it was created or "
                        "retained",
                        Name, Given->noun())
               : Report("object-lifetime", Symptom::State, *C.At,
                        "'%s' uses the %s%s after its last release", Name,
                        Given->noun(), Where.c_str()))
        .note(Given->Released, "its last reference is released here")
        .note(Given->BlamedRelease == Given->Released ? nullptr
                                                      : Given->BlamedRelease,
              "an earlier one is released here")
        .note(Given->Made, "it is created here")
        .publishFor(C);
    return false;
  }
  if (Given->Context && !First)
    First = Given;
  if (Given->Context && Given->Context != First->Context)
    Report("context-mismatch", Symptom::State, *C.At,
           "the %s%s and the %s of '%s' belong to different contexts",
           Given->noun(), Where.c_str(), First->noun(), Name)
        .note(Given->Context->Made, "the context of the %s is created here",
              Given->noun())
        .note(First->Context->Made, "that of the %s is created here",
              First->noun())
        .publishFor(C);
  return true;
}

bool HandleCheck::checkWaitList() {
  const std::span<const Word> Events = C.waitList();
  for (const Word &Handle : Events) {
    const ObjectRef Event = Known.find(Handle);
    const Word Genuine = First ? First->Handle : 0;
    if (Event ? !factsOf<EventFacts>(Event)
              : Handle && Genuine && !looksLikeObject(Handle, Genuine)) {
      Report("event-wait-list", Symptom::State, *C.At,
             "entry %td of the %zu in the wait list of '%s' is no event",
             &Handle - Events.data(), Events.size(), Name)
          .publishFor(C);
      return false;
    }
    if (!check(Event, " in its wait list"))
      return false;
  }
  return true;
}

bool HandleCheck::checkKernelArguments() {
  const ObjectRef Kernel = Known.find(C, "kernel");
  const auto *Facts = factsOf<KernelFacts>(Kernel);
  for (size_t Index = 0; Facts && Index < Facts->Arguments.size(); ++Index) {
    const auto &[Set, Memory, Block] = Facts->Arguments[Index];
    if (Memory && Memory->References == 0 &&
        !check(Memory, " in " + Facts->Declared->describe(Index)))
      return false;
    if (Block && Block->Freed) {
      Report("object-lifetime", Symptom::State, *C.At,
             "the launch uses the SVM block in %s after it is freed",
             Facts->Declared->describe(Index).c_str())
          .note(Block->Freed, "it is freed here")
          .note(Block->Made, "it is allocated here")
          .publishFor(C);
      return false;
    }
  }
  return true;
}

bool HandleCheck::run() {
  const auto Held = Known.lock();
  for (size_t I = 0; I < C.Callee.Parameters.size(); ++I)
    if (C.Callee.Parameters[I].Kind == ValueKind::Object &&
        !check(Known.find(C.Arguments[I]), ""))
      return false;
  if (const ObjectRef Passed =
          C.is(Api::clSetKernelArg) ? Known.find(C.handleArgument()) : nullptr;
      Passed && !check(Passed, ""))
    return false;
  return checkWaitList() &&
         (C.Callee.Does != Operation::Launch || checkKernelArguments());
}

bool checkHandles(Call &C, Objects &Known) {
  return HandleCheck(C, Known).run();
}

} // namespace ocltidy::verify
