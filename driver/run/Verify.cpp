// Has opencl-verify replay the findings. It is a program of its own because
// OpenCL drivers load their own LLVM.

#include "driver/run/Verify.h"
#include "driver/report/Json.h"
#include "driver/support/AtomicFile.h"
#include "driver/support/Paths.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

constexpr StringLiteral VerifierName = "opencl-verify";

Expected<std::string> findVerifier() {
  const StringRef Beside = sys::path::parent_path(executablePath());
  if (auto Path = sys::findProgramByName(VerifierName, Beside))
    return *Path;
  if (auto Path = sys::findProgramByName(VerifierName))
    return *Path;
  return createStringError("it is neither in " + Beside + " nor on PATH");
}

/// Returns what the verifier writes when it is given \p Input.
Expected<std::string> runVerifier(StringRef Input, StringRef Device) {
  Expected<std::string> Program = findVerifier();
  if (!Program)
    return Program.takeError();

  std::array<SmallString<128>, 2> Paths;
  std::array<FileRemover, 2> Removers;
  for (auto [Path, Remover] : zip_equal(Paths, Removers)) {
    if (const auto Code =
            sys::fs::createTemporaryFile("opencl-tidy", "json", Path))
      return createStringError("no temporary file: " + Code.message());
    Remover.setFile(Path);
  }
  const auto &[InputPath, OutputPath] = Paths;
  if (const std::error_code Code = writeAtomically(InputPath, Input))
    return createFileError(InputPath, Code);

  const std::string DeviceFlag = ("--device=" + Device).str();
  SmallVector<StringRef> Arguments = {*Program, "--format=json"};
  if (!Device.empty())
    Arguments.push_back(DeviceFlag);
  Arguments.push_back("-");
  std::string Why;
  const int Status = sys::ExecuteAndWait(
      *Program, Arguments, /*Env=*/std::nullopt,
      {InputPath.str(), OutputPath.str(), std::nullopt}, /*SecondsToWait=*/0,
      /*MemoryLimit=*/0, &Why);
  if (Status < 0)
    return createStringError(Why);

  const auto Output = MemoryBuffer::getFile(OutputPath);
  if (!Output)
    return createFileError(OutputPath, Output.getError());
  // After a refused witness the status is 2, but the report is complete.
  if (Status > 2 || (Status == 2 && (*Output)->getBufferSize() == 0))
    return createStringError("it ended with status " + Twine(Status));
  return (*Output)->getBuffer().str();
}

/// The findings of a report, or null.
const json::Array *findingsOf(const json::Value &Report) {
  const json::Object *Root = Report.getAsObject();
  return Root ? Root->getArray("findings") : nullptr;
}

Error takeVerdicts(Results &Run, StringRef Question, StringRef Answer) {
  Expected<json::Value> Before = json::parse(Question);
  if (!Before)
    return Before.takeError();
  Expected<json::Value> After = json::parse(Answer);
  if (!After)
    return createStringError("its output is not JSON: " +
                             toString(After.takeError()));
  const json::Array *Verified = findingsOf(*After);
  const auto HasVerdict = [](const json::Value &F) {
    return F.getAsObject() && F.getAsObject()->getString("verdict");
  };
  if (!Verified || Verified->size() != Run.Findings.size() ||
      !all_of(*Verified, HasVerdict))
    return createStringError("it did not give each finding a verdict");

  for (auto [F, Old, New] :
       zip_equal(Run.Findings, *findingsOf(*Before), *Verified))
    for (const auto &[Key, Value] : *New.getAsObject())
      if (!Old.getAsObject()->get(Key))
        F.Verification[Key] = Value;
  return Error::success();
}

} // namespace

Error verify(Results &Run, StringRef Device) {
  if (Run.Findings.empty())
    return Error::success();
  std::string Question;
  raw_string_ostream OS(Question);
  printJson(Run, OS);
  Expected<std::string> Answer = runVerifier(Question, Device);
  if (Error E =
          Answer ? takeVerdicts(Run, Question, *Answer) : Answer.takeError())
    return createStringError("cannot verify with " + VerifierName + ": " +
                             toString(std::move(E)));
  return Error::success();
}

} // namespace ocltidy::driver
