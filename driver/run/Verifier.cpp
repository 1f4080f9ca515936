#include "driver/run/Verifier.h"
#include "driver/report/Json.h"
#include "driver/support/Children.h"
#include "driver/support/Paths.h"
#include "driver/support/ScratchFile.h"
#include "llvm/Support/Errno.h"
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace ocltidy::driver {
namespace {

/// The findings as the verifier gets them, and the file for its report.
struct Exchange {
  ScratchFile Question, Answer;
  size_t Findings;
};

Expected<Exchange> prepare(ArrayRef<ReportedFinding *> Findings) {
  Expected<ScratchFile> Question = ScratchFile::create();
  if (!Question)
    return Question.takeError();
  Expected<ScratchFile> Answer = ScratchFile::create();
  if (!Answer)
    return Answer.takeError();
  std::string Text;
  raw_string_ostream OS(Text);
  printQuestion(Findings, OS);
  if (Error E = Question->append(Text).takeError())
    return E;
  return Exchange{std::move(*Question), std::move(*Answer), Findings.size()};
}

Expected<json::Object> readReport(const Exchange &Files, int Status) {
  auto Output = Files.Answer.read({0, Files.Answer.size()});
  if (!Output)
    return Output.takeError();
  // After a refused witness the status is 2, but the report is complete.
  if (Status > 2 || (Status == 2 && (*Output)->getBufferSize() == 0))
    return createStringError("it ended with status " + Twine(Status));
  Expected<json::Value> Report = json::parse((*Output)->getBuffer());
  if (!Report)
    return createStringError("its output is not JSON: " +
                             toString(Report.takeError()));
  json::Object *Root = Report->getAsObject();
  const json::Array *Verified = Root ? Root->getArray("findings") : nullptr;
  const auto HasVerdict = [](const json::Value &F) {
    return F.getAsObject() && F.getAsObject()->getString("verdict");
  };
  if (!Verified || Verified->size() < Files.Findings ||
      !all_of(*Verified, HasVerdict))
    return createStringError("it did not give each finding a verdict");
  return std::move(*Root);
}

/// \p Redirect runs in the child.
Expected<json::Object> ask(const Exchange &Files, ArrayRef<std::string> Words,
                           function_ref<void()> Redirect) {
  Expected<std::string> Program = findSibling("opencl-verify");
  if (!Program)
    return Program.takeError();
  SmallVector<const char *> Arguments = {Program->c_str()};
  for (const std::string &Word : Words)
    Arguments.push_back(Word.c_str());
  Arguments.push_back(nullptr);
  const pid_t Child = forkChild();
  if (Child == 0) {
    Redirect();
    execv(Program->c_str(), const_cast<char **>(Arguments.data()));
    printError({*Program, sys::StrError()});
    _exit(127);
  }
  const int End = Child < 0 ? -1 : waitForChild(Child);
  if (End == -1 || !WIFEXITED(End))
    return createStringError(describeEnd(End));
  return readReport(Files, WEXITSTATUS(End));
}

} // namespace

Expected<json::Object> askForReplays(ArrayRef<ReportedFinding *> Findings,
                                     StringRef Device) {
  Expected<Exchange> Files = prepare(Findings);
  if (!Files)
    return Files.takeError();
  std::vector<std::string> Words = {"--format=json", "-"};
  if (!Device.empty())
    Words.insert(Words.begin() + 1, ("--device=" + Device).str());
  return ask(*Files, Words, [&] {
    dup2(Files->Question.descriptor(), STDIN_FILENO);
    lseek(STDIN_FILENO, 0, SEEK_SET);
    dup2(Files->Answer.descriptor(), STDOUT_FILENO);
  });
}

Expected<json::Object> askForRun(ArrayRef<ReportedFinding *> Findings,
                                 ArrayRef<std::string> Command) {
  Expected<Exchange> Files = prepare(Findings);
  if (!Files)
    return Files.takeError();
  std::vector<std::string> Words = {"run",
                                    "--sanitize",
                                    "--format=json",
                                    "--output=" + Files->Answer.path(),
                                    Files->Question.path(),
                                    "--"};
  append_range(Words, Command);
  return ask(*Files, Words, [] { dup2(STDERR_FILENO, STDOUT_FILENO); });
}

} // namespace ocltidy::driver
