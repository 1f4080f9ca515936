#include "checks/rules/Violation.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/support/Wording.h"

namespace ocltidy::rules {

Position positionOf(const ir::Location &Loc) {
  return {Loc.In ? Loc.In->Path.str() : "", Loc.Line, Loc.Column, Loc.Offset};
}

Violation::Violation(const ir::Location &At, std::string Message, Mistake What)
    : At(positionOf(At)), Message(std::move(Message)), What(What) {}

Violation::Violation(const Event &Call, const Blame &Where, std::string Message,
                     Mistake What)
    : Violation(
          inUsersCode(Where.Reported->At->Loc.In ? *Where.Reported : *Call.Call)
              .At->Loc,
          std::move(Message), What) {
  About = &Call;
  Written = Where.Written;
  arisesAt(Call);
  // A template or destructor is wrong only for some of those who use it.
  if (const Frame &In = *Where.Reported->In;
      In.Call && !In.Function->isLibrary() &&
      (In.Function->Code->Instantiated ||
       In.Function->Code->Name.contains('~')))
    note(In.Call->Loc, say("'{0}' is called from here",
                           ir::displayName(In.Function->Code->Name)));
  if (!Call.Call->In->isWithin(Where.Reported->In))
    return;
  // The way down from the reported line to the OpenCL call.
  std::vector<Note> Steps;
  const ir::Node *Next = Call.Call->At;
  const Frame *Below = nullptr;
  for (const Frame *In = Call.Call->In; In != Where.Reported->In;
       In = In->Caller) {
    if (!In->Function->isLibrary())
      Steps.push_back(
          {positionOf(Next->Loc),
           say("'{0}' calls '{1}' here",
               ir::displayName(In->Function->Code->Name),
               ir::displayName(Next == Call.Call->At
                                   ? Call.Api->Name
                                   : Below->Function->Code->Name))});
    Next = In->Call;
    Below = In;
  }
  llvm::append_range(Notes, llvm::reverse(Steps));
}

Violation &Violation::note(const ir::Location &At, std::string Message) {
  if (At.In && !At.In->Library)
    Notes.push_back({positionOf(At), std::move(Message)});
  return *this;
}

Violation &Violation::note(const Site &At, std::string Message) {
  return note(inUsersCode(At).At->Loc, std::move(Message));
}

Violation &Violation::note(const binding::KernelInfo &Kernel,
                           const ir::Location &At, std::string Message) {
  binding::SourcePlace Place = Kernel.Program->locate(At);
  if (!Place.File.empty())
    Notes.push_back(
        {{Place.File, Place.Line, Place.Column, Place.Offset},
         Message +
             (Kernel.ByName ? " (the kernel was bound by its name)" : "")});
  return *this;
}

Violation &Violation::explainedBy(const Event *Cause) {
  if (Cause)
    Causes.push_back(Cause);
  return *this;
}

Violation &Violation::arisesAt(const Event &Call, std::optional<Scenario> Here,
                               const ir::Type *Element) {
  Effect = {&Call, Here.value_or(Scenario(Call.Reached)), Element};
  return *this;
}

Violation &Violation::arisesIn(Scenario Here) {
  Effect.Here = std::move(Here);
  return *this;
}

Violation &Violation::through(const Access *Touch) {
  Effect.Touch = Touch;
  return *this;
}

} // namespace ocltidy::rules
