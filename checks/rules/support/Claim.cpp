#include "checks/rules/support/Claim.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/support/Wording.h"

using ocltidy::ir::Op;

namespace ocltidy::rules {

/// The argument of a caller that \p From only passes on, or null.
static const Site *callersArgument(const Site &From) {
  const Site *Up = From.From;
  while (Up && Up->In == From.In)
    Up = Up->From;
  // A list of variable arguments skips the calls that hand it along.
  for (const Frame *Call = From.In; Up && Call->Caller; Call = Call->Caller)
    if (Call->Caller == Up->In)
      return llvm::is_contained(Call->Call->Operands, Up->At) ? Up : nullptr;
  return nullptr;
}

static const Site *ascend(const Site *From, const Frame *Evidence) {
  while (!Evidence || !Evidence->isWithin(From->In)) {
    const Site *Up = callersArgument(*From);
    if (!Up || !Up->At->Loc.In)
      break;
    From = Up;
  }
  return From;
}

Blame blame(const Operand &Given, const Frame *Evidence) {
  if (!Given.Within) {
    const Site *Written = ascend(Given.At, Evidence);
    return {Written, Written};
  }
  // An element is reported at its array, unless a caller supplies it.
  const Site *Array = ascend(Given.Within, Evidence);
  Site Element{Array->At, Array->In, Given.At};
  const Site *Supplied = ascend(&Element, Evidence);
  if (Supplied != &Element)
    return {Supplied, Supplied};
  return {Array, Given.At->In == Array->In ? Given.At : nullptr};
}

Blame blameCall(const Event &Call, Role Subject) {
  const Site *Top =
      Call[Subject] ? ascend(Call[Subject].At, nullptr) : Call.Call;
  return {Top->In == Call.Call->In ? Call.Call : Top, nullptr};
}

Position positionOf(const ir::Location &Loc) {
  return {Loc.In ? Loc.In->Path.str() : "", Loc.Line, Loc.Column, Loc.Offset};
}

Claim::Claim(const ir::Location &At, std::string Message)
    : Found{.At = positionOf(At), .Message = std::move(Message)} {}

Claim::Claim(const Event &Call, const Blame &Where, std::string Message)
    : Claim(Where.Reported->At->Loc.In ? Where.Reported->At->Loc
                                       : Call.Call->At->Loc,
            std::move(Message)) {
  About = Test.Focus = &Call;
  this->Where = Where;
  // A template or destructor is wrong only for some of those who use it.
  if (const Frame &In = *Where.Reported->In;
      In.Call && (In.Function->Code->Instantiated ||
                  In.Function->Code->Name.contains('~')))
    note(In.Call->Loc,
         say("'{0}' is called from here", In.Function->Code->Name));
  if (!Call.Call->In->isWithin(Where.Reported->In))
    return;
  // The way down from the reported line to the OpenCL call.
  std::vector<Note> Steps;
  const ir::Node *Next = Call.Call->At;
  for (const Frame *In = Call.Call->In; In != Where.Reported->In;
       In = In->Caller) {
    Steps.push_back(
        {positionOf(Next->Loc),
         say("'{0}' calls '{1}' here", In->Function->Code->Name,
             Next == Call.Call->At ? Call.Api->Name : Next->Target->Name)});
    Next = In->Call;
    if (!Next->Target)
      return;
  }
  llvm::append_range(Found.Notes, llvm::reverse(Steps));
}

Claim &Claim::note(const ir::Location &At, std::string Message) {
  if (At.In)
    Found.Notes.push_back({positionOf(At), std::move(Message)});
  return *this;
}

Claim &Claim::note(const binding::KernelInfo &Kernel, const ir::Location &At,
                   std::string Message) {
  binding::SourcePlace Place = Kernel.Program->locate(At);
  if (!Place.File.empty())
    Found.Notes.push_back({{Place.File, Place.Line, Place.Column, Place.Offset},
                           std::move(Message)});
  return *this;
}

Claim &Claim::explainedBy(const Event *Cause) {
  if (Cause)
    Causes.push_back(Cause);
  return *this;
}

static bool isEditable(const Site *Written) {
  // An edit in a template would also change its other instances.
  return Written && Written->At->Loc.Length > 0 && Written->In->Function &&
         !Written->In->Function->Code->Instantiated;
}

Claim &Claim::replace(const Site *Written, std::string Text) {
  if (isEditable(Written) && !Text.empty() && !Written->At->has(ir::InMacro))
    Found.Fix = {{positionOf(Written->At->Loc), Written->At->Loc.Length,
                  std::move(Text)}};
  return *this;
}

Claim &Claim::multiplyBySizeOf(const ir::Type &Element, bool IsKernelType) {
  std::string Factor = sizeOfText(Element, IsKernelType);
  if (!isEditable(Where.Written) || Factor.empty())
    return *this;
  const ir::Node &Whole = *Where.Written->At, &Bare = ir::withoutCasts(Whole);
  if (Bare.is(Op::Update) || !Bare.Ty->is(TypeKind::Integer))
    return *this;
  if (Bare.is(Op::Integer) && Bare.Value == 1 && !Whole.has(ir::InMacro))
    return replace(Where.Written, Factor);
  bool BindsLooser = Bare.Kind >= Op::Add && Bare.Kind <= Op::Assign &&
                     !Bare.is(Op::Multiply) && !Bare.is(Op::Divide);
  Position Begin = positionOf(Whole.Loc), End = Begin;
  End.Offset += Whole.Loc.Length;
  End.Column += Whole.Loc.Length;
  if (BindsLooser)
    Found.Fix.push_back({Begin, 0, "("});
  Found.Fix.push_back({End, 0, (BindsLooser ? ") * " : " * ") + Factor});
  return *this;
}

Claim &Claim::shownBy(const Event &Focus, std::optional<Scenario> Here,
                      const ir::Type *Element) {
  Test.Focus = &Focus;
  Test.Here = std::move(Here);
  Test.Element = Element;
  return *this;
}

Claim &Claim::correct(const Event &Call, Role Is, Quantity Value,
                      unsigned Item) {
  if (Value)
    Test.Corrections.push_back({&Call, Is, Value, Item});
  return *this;
}

Claim &Claim::cure(Remedy How) {
  Test.Cure = How;
  return *this;
}

} // namespace ocltidy::rules
