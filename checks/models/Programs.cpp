#include "checks/models/Programs.h"

using ocltidy::eval::Slot;

namespace ocltidy::models {

static bool isFromSource(const Event *Program) {
  return Program && Program->Does == Operation::CreateProgram;
}

static bool needsBuild(const Event &Program) {
  return isFromSource(&Program) ||
         Program.Api->Name == "clCreateProgramWithBinary" ||
         Program.Api->Name == "clCreateProgramWithIL";
}

void Programs::createKernel(Event &Call, const CallReader &Reader,
                            llvm::ArrayRef<const Event *> Origins) {
  // Failure paths are judged for lifetimes alone, so they need a program's
  // source only to tell how many kernels are made.
  if (FailingCall && Call.Does == Operation::CreateKernel) {
    static const binding::KernelInfo Unbound;
    Call.Kernel = &Unbound;
    return;
  }
  if (const Event *Own = Call[Role::Program].creation();
      Own && needsBuild(*Own) &&
      Eval.Mem.get(*Own->Result, Slot::Options).is(Value::Uninitialized))
    Out.Hazards.push_back(
        {Hazard::NeverBuilt, Own, &Call, nullptr, Own->Result, Eval.path()});
  const Event *Program = Call[Role::Program].Made;
  const bool IsBinary = Program && !isFromSource(Program);
  Call.Kernel = &Known.Binder.bind(
      {.Source = Program ? Program->Source : nullptr,
       .Options = Reader.BuildOptions,
       .Name = Reader.Text,
       .OnlyKernel = Call.Does == Operation::CreateAllKernels,
       .IsBinary = IsBinary,
       .StandsInForSource = IsBinary && llvm::any_of(Origins, isFromSource),
       .EditsSource = Strings.EditsSource,
       .ProgramCall = Program ? Program->Call : nullptr,
       .KernelCall = Call.Call});
}

void Programs::setOptions(Object &Program, const Value &Options) {
  Eval.Mem.set(Program, Slot::Options, Options);
  // Builds with different options leave another evaluation unable to tell.
  auto [Last, New] = Known.BuiltWith.insert({&Program, Options});
  if (!New && !Last->second.sameAs(Options))
    Last->second =
        Eval.World.choose(Eval.Math.unknownCondition(), Options, Last->second);
}

void Programs::build(Event &Call, Object *Program, const Value &Options) {
  const bool HasOptions =
      Options.is(Value::String) && Strings.isExact(Options.Characters);
  Call.BuildOptions = HasOptions ? Options.Characters : nullptr;
  if (!Program)
    return;
  setOptions(*Program, Options);
  const Event *Made = Known.Creations.lookup(Program);
  if (FailingCall || !Made)
    return;
  if (Strings.isExact(Made->Source))
    Call.Built =
        Known.Binder.compileExactly({.Source = Made->Source,
                                     .Options = Call.BuildOptions,
                                     .EditsSource = Strings.EditsSource,
                                     .ProgramCall = Made->Call});
  for (const Object *Kernel : Known.Kernels)
    if (const Event *Attached = Known.Creations.lookup(Kernel);
        Call[Role::Program].creation() &&
        (*Attached)[Role::Program].creation() == Made && Lives.isAlive(*Kernel))
      Out.Hazards.push_back({Hazard::RebuiltWithKernel, Attached, &Call,
                             nullptr, Kernel, Eval.path()});
}

void Programs::checkText(const Event &Call, const Operand &Pointer,
                         bool NeedsEnd) {
  if (!Pointer || !Pointer.V.is(Value::Pointer))
    return;
  const Object &Memory = *Pointer.V.Target;
  auto Add = [&](Hazard::HazardKind Kind, const Site *At) {
    Out.Hazards.push_back({.Kind = Kind,
                           .Later = &Call,
                           .At = At,
                           .Subject = &Memory,
                           .Reached = Eval.path(),
                           .Use = Pointer.At});
  };
  if (const Site *Death = Strings.Storage.findDeath(Memory))
    return Add(Hazard::TextDied, Death);
  // Code that was not followed, and may have ended the text, has erased it.
  if (const Site *Read =
          NeedsEnd ? Strings.Storage.findRawRead(Memory) : nullptr;
      Read &&
      Eval.Access.peek(Pointer.V, eval::Memory::Character).is(Value::String))
    Add(Hazard::TextUnterminated, Read);
}

void Programs::checkTexts(const Event &Call) {
  for (const SourceString &One : Call.Strings)
    checkText(Call, One.Pointer, One.Length.V.isNull());
  for (Role Is : {Role::Options, Role::Name})
    checkText(Call, Call[Is], /*NeedsEnd=*/false);
}

} // namespace ocltidy::models
