// Has opencl-verify replay the findings. It is a program of its own because
// OpenCL drivers load their own LLVM.

#include "driver/run/Verify.h"
#include "driver/report/Json.h"
#include "driver/support/Children.h"
#include "driver/support/Paths.h"
#include "driver/support/ScratchFile.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include <sys/wait.h>
#include <unistd.h>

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

  Expected<ScratchFile> Question = ScratchFile::create();
  if (!Question)
    return Question.takeError();
  Expected<ScratchFile> Answer = ScratchFile::create();
  if (!Answer)
    return Answer.takeError();
  if (Error E = Question->append(Input).takeError())
    return E;

  const std::string DeviceFlag = ("--device=" + Device).str();
  SmallVector<const char *> Arguments = {Program->c_str(), "--format=json"};
  if (!Device.empty())
    Arguments.push_back(DeviceFlag.c_str());
  Arguments.append({"-", nullptr});
  const pid_t Child = forkChild();
  if (Child == 0) {
    dup2(Question->descriptor(), STDIN_FILENO);
    lseek(STDIN_FILENO, 0, SEEK_SET);
    dup2(Answer->descriptor(), STDOUT_FILENO);
    execv(Program->c_str(), const_cast<char **>(Arguments.data()));
    printError({*Program, sys::StrError()});
    _exit(127);
  }
  const int End = Child < 0 ? -1 : waitForChild(Child);
  if (End == -1 || !WIFEXITED(End))
    return createStringError(describeEnd(End));
  const int Status = WEXITSTATUS(End);

  auto Output = Answer->read({0, Answer->size()});
  if (!Output)
    return Output.takeError();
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
