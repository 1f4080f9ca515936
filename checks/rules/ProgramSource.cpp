// opencl-program-source: a program's text, its strings or its options cannot
// build on any device.

#include "checks/binding/BuildOptions.h"
#include "checks/rules/Rule.h"
#include "checks/rules/support/Refusal.h"

namespace ocltidy::rules {

static void checkText(Context &Check, const Hazard &Danger) {
  const Event &Call = *Danger.Later;
  std::string Name = nameOf(*Danger.Subject);
  bool Died = Danger.Kind == Hazard::TextDied;
  Mistake What =
      BrokenProgram{Died ? BrokenProgram::Dead : BrokenProgram::Unterminated};
  if (Call.Does != Operation::CreateProgram)
    What = Unreplayable{"a replay cannot end the life of this text"};
  Check
      .report(
          Call, blame({.At = Danger.Use}),
          Refusal{Died ? say("the text in {0} is read after its life has ended",
                             Name)
                       : say("the source in {0} has no terminator, and no "
                             "length is given",
                             Name),
                  CL_SUCCESS, What})
      .note(*Danger.At,
            Died ? "it ends here" : "this read stores no terminator");
}

static bool isSizeOfPointer(Quantity Length) {
  const symbolic::Symbol *SizeOf = sizeOfFactor(Length);
  return SizeOf && SizeOf->Subject &&
         (SizeOf->Subject->isPointer() || SizeOf->Subject->is(TypeKind::Text));
}

static void checkString(Context &Check, const Event &Call,
                        const SourceString &One) {
  auto Report = [&](const Operand &Given, std::string Reason, cl_int Error,
                    const Mistake &What) {
    Check.report(Call, blame(Given), Refusal{std::move(Reason), Error, What})
        .explainedBy(&Call);
  };
  std::optional<int64_t> Length = One.Length.constant();
  const Unreplayable NoString{"a replay has no string to pass"};
  if (One.Pointer.V.isNull() || One.Pointer.V.is(Value::Uninitialized)) {
    if (One.Pointer && !restsOnGuess(Call.Reached))
      Report(One.Pointer,
             say("an entry of 'strings' {0}",
                 One.Pointer.V.isNull() ? "is null" : "is never set"),
             CL_INVALID_VALUE, NoString);
  } else if (One.Length.V.is(Value::Uninitialized)) {
    Report(One.Length, "the length of the source is never set", CL_SUCCESS,
           BrokenProgram{BrokenProgram::Unterminated});
  } else if (Length > 0 && isSizeOfPointer(One.Length.quantity())) {
    Report(One.Length,
           say("the length of the source is {0}, which is not the size of its "
               "text",
               amount(One.Length.quantity())),
           CL_BUILD_PROGRAM_FAILURE,
           BrokenProgram{BrokenProgram::Cut, *Length});
  } else if (One.Bytes && Length > One.Bytes) {
    Report(One.Length,
           say("the length of the source is {0}, but its string has only {1}",
               amount(One.Length.quantity()), bytes(One.Bytes)),
           CL_SUCCESS, BrokenProgram{BrokenProgram::Unterminated});
  }
}

static void checkStrings(Context &Check, const Event &Call) {
  const Operand &Count = Call[Role::Count], &List = Call[Role::Source];
  if (Count.V.isNull())
    Check.report(Call, blame(Count),
                 Refusal{"'count' is 0, so the program has no source",
                         CL_INVALID_VALUE, RefusedValue{"count"}});
  else if (List.Entries && Count.constant() > List.Entries)
    Check
        .report(Call, blame(Count),
                Refusal{say("'count' is {0}, but 'strings' holds only {1}",
                            amount(Count.quantity()), List.Entries),
                        CL_SUCCESS, BrokenProgram{BrokenProgram::Unterminated}})
        .explainedBy(&Call);
  else
    for (const SourceString &One : Call.Strings)
      checkString(Check, Call, One);
}

static void checkBuild(Context &Check, const Event &Build) {
  if (std::optional<binding::InvalidOption> Wrong =
          binding::findInvalidOption(Build.BuildOptions)) {
    Check.report(
        Build, blame(Build[Role::Options]),
        Refusal{say("the build option '{0}' {1}", Wrong->Option, Wrong->Why),
                CL_INVALID_BUILD_OPTIONS,
                BrokenProgram{BrokenProgram::Options}});
    return;
  }
  if (!Build.Built || Build.Built->Parsed.Fault.Message.empty() ||
      restsOnGuess(Build.Reached))
    return;
  const Event *Program = Build.Does == Operation::CreateProgram
                             ? &Build
                             : Build[Role::Program].Made;
  Violation &Found =
      Check
          .report(Build, blameCall(Build),
                  Refusal{say("no device can compile this source: {0}",
                              Build.Built->Parsed.Fault.Message),
                          CL_BUILD_PROGRAM_FAILURE, BrokenProgram{}})
          .explainedBy(Program);
  binding::SourcePlace Place = Build.Built->locateFault();
  if (!Place.File.empty()) {
    Found.Notes = {{Found.At, "the program is built here"}};
    Found.At = {Place.File, Place.Line, Place.Column, Place.Offset};
  }
  if (!Program)
    return;
  for (const SourceString &One : Program->Strings)
    if (int64_t Length = One.Length.constant().value_or(0);
        Length > 0 && Length < One.Characters)
      Found.note(*One.Length.At,
                 say("this length leaves {0} of the text's {1} characters",
                     Length, *One.Characters));
}

void checkProgramSource(Context &Check) {
  for (const Hazard &Danger : Check.Seen.Hazards)
    if (Danger.Kind == Hazard::TextDied ||
        Danger.Kind == Hazard::TextUnterminated)
      checkText(Check, Danger);
  for (const Event &Call : Check.calls()) {
    if (Call.Does == Operation::CreateProgram && !Call.Api->Described)
      checkStrings(Check, Call);
    if (Call.BuildOptions || Call.Built)
      checkBuild(Check, Call);
  }
}

} // namespace ocltidy::rules
