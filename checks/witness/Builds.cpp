// Replays a program that does not build, or that is used at the wrong stage.

#include "checks/witness/Launches.h"
#include "checks/witness/Replays.h"

using ocltidy::rules::BrokenProgram;

namespace ocltidy::witness {

static constexpr llvm::StringLiteral SoundSource =
    "kernel void empty(void) {}\n";
/// Stands for memory that is not the text's.
static constexpr llvm::StringLiteral StrayBytes = "\x01\x7f@`";

static void addBuild(Run &Out, llvm::StringRef Source,
                     llvm::StringRef Options) {
  const std::string Name = Out.IsControl ? "fixed" : "program";
  Out.Shared.Programs[Name] =
      std::move(Step().set("source", Source).set("options", Options).Keys);
  Out.add("build", Out.Test.Focus).set("program", Name);
}

static void replayBroken(Run &Out, const BrokenProgram &Broken) {
  const Event &Call = *Out.Test.Focus;
  Out.Shared.MadeUp |= Broken.Fault != BrokenProgram::Source;
  // No fix of the source is known, so the control shows that others build.
  if (Out.IsControl)
    return addBuild(Out, SoundSource, "");
  switch (Broken.Fault) {
  case BrokenProgram::Source:
    return addBuild(Out, Call.Built->Parsed.StandaloneText,
                    Call.Built->Options);
  case BrokenProgram::Options:
    if (std::optional<std::string> Options =
            eval::literalText(Call.BuildOptions))
      return addBuild(Out, SoundSource, *Options);
    return Out.Shared.refuse("part of the options is computed");
  case BrokenProgram::Unterminated:
    return addBuild(Out, (SoundSource + StrayBytes).str(), "");
  case BrokenProgram::Dead:
    return addBuild(Out, StrayBytes, "");
  case BrokenProgram::Cut:
    return addBuild(Out,
                    eval::literalText(Call.Source)
                        .value_or(SoundSource.str())
                        .substr(0, Broken.Length),
                    "");
  }
}

void replayBuild(Run &Out) {
  const Event &Call = *Out.Test.Focus;
  Out.Shared.Symptom = "error-code";
  if (const auto *Broken = Out.Test.as<BrokenProgram>())
    return replayBroken(Out, *Broken);
  const binding::KernelInfo *Kernel =
      Call.Kernel && Call.Kernel->Function ? Call.Kernel : nullptr;
  const std::string Program = useProgram(Out, Kernel);
  if (Call.Does != Operation::BuildProgram) {
    Out.add("build")
        .set("program", Program)
        .set("stage", Out.IsControl ? "both" : "create");
    addKernel(Out, Kernel, &Call);
    return;
  }
  Out.add("build").set("program", Program);
  addKernel(Out, Kernel, nullptr);
  // A released kernel would live on in the replayer's spare references.
  if (Out.IsControl)
    Out.add("build").set("program", Program).set("stage", "create");
  Out.add("build", &Call).set("program", Program).set("stage", "build");
}

} // namespace ocltidy::witness
