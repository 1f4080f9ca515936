// Turns a witness's programs and probes into calls that build them.

#include "runtime-verify/plan/Programs.h"

#include "runtime-verify/Embedded.h"
#include "runtime-verify/format/Limits.h"

#include <utility>

namespace ocltidy::verify {
namespace {

ProgramText readProgram(Step &S) {
  if (S.has("probe"))
    return Probe(S, "probe").Program;
  ProgramText Program{S.text("source"), S.text("options", "")};
  checkLimit(Program.Source.size() + Program.Options.size(),
             limits::SourceBytes, "bytes of source");
  return Program;
}

} // namespace

Probe::Probe(Step &S, Step::Key Key) {
  Program.Source = ProbeSource;
  if (!S.isText(Key)) {
    ElementSize = S.number(Key);
    if (ElementSize == 0)
      throw InputError("a probe's record cannot be empty");
    checkLimit(ElementSize, limits::RecordBytes, "bytes of a record");
    Program.Options = "-DRECORD_BYTES=" + std::to_string(ElementSize);
    return;
  }
  ElementType Type = S.type(Key);
  // Few devices compute with half, and only the size matters.
  if (Type.Scalar == "half")
    Type.Scalar = "ushort";
  ElementSize = Type.size();
  Program.Options =
      "-DELEMENT=" + Type.name() + " -DSCALAR=" + std::string(Type.Scalar);
}

ProgramCalls planBuild(Slot Handle, Slot Context, const ProgramText &Program) {
  return {{"clCreateProgramWithSource",
           {Context, 1, Argument::textList(Program.Source), Slot::Null,
            Argument::status()},
           Handle},
          {"clBuildProgram",
           {Handle, 1, Argument::addressOf(Slot::Device),
            Argument::text(Program.Options), Slot::Null, Slot::Null}}};
}

SharedSetup::SharedSetup(Plan &Whole, std::map<std::string, Step> Programs)
    : Whole(Whole), Context(Whole.addSlot("context")) {
  Whole.Prologue.push_back({"clCreateContext",
                            {Slot::Null, 1, Argument::addressOf(Slot::Device),
                             Slot::Null, Slot::Null, Argument::status()},
                            Context});
  for (auto &[Name, Keys] : Programs) {
    try {
      Texts.emplace(Name, readProgram(Keys));
      Keys.rejectUnreadKeys();
    } catch (const InputError &Error) {
      throw InputError(Keys.Where + ": " + Error.what());
    }
  }
}

const ProgramText &SharedSetup::programNamed(const std::string &Name) const {
  const auto Found = Texts.find(Name);
  if (Found == Texts.end())
    throw InputError("there is no program " + inQuotes(Name));
  return Found->second;
}

Slot SharedSetup::built(const ProgramText &Program) {
  const auto [Entry, IsNew] = Built.try_emplace(Program);
  if (IsNew) {
    Entry->second = Whole.addSlot("program");
    auto [Create, Build] = planBuild(Entry->second, Context, Program);
    Whole.Prologue.push_back(std::move(Create));
    Whole.Prologue.push_back(std::move(Build));
  }
  return Entry->second;
}

void SharedSetup::requireMipmaps() {
  if (!std::exchange(RequiresMipmaps, true))
    Whole.Prologue.push_back({"requireMipmaps", {Slot::Device}});
}

} // namespace ocltidy::verify
