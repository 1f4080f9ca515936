#include "driver/editors/Analyst.h"
#include "driver/editors/Channel.h"
#include "driver/run/ReportBytes.h"
#include "driver/support/Children.h"
#include "llvm/Support/FileSystem.h"
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;

namespace ocltidy::editors {

using namespace ocltidy::driver;

/// clangd's own work goes first.
static constexpr int Niceness = 5;

/// The epoch for a file that is not there.
static sys::TimePoint<> timeSaved(StringRef File) {
  sys::fs::file_status Status;
  return sys::fs::status(File, Status) ? sys::TimePoint<>()
                                       : Status.getLastModificationTime();
}

Analyst::~Analyst() {
  cancel();
  if (isBusy())
    waitForChild(Process);
}

Error Analyst::ask(const EditorQuestion &Question) {
  assert(!isBusy() && "the last question is still open");
  Expected<ScratchFile> Input = ScratchFile::create();
  if (!Input)
    return Input.takeError();
  if (Error E = Input->append(encode(Question)).takeError())
    return E;
  Expected<ScratchFile> Said = ScratchFile::create();
  if (!Said)
    return Said.takeError();
  std::array<int, 2> Pipe{};
  if (pipe2(Pipe.data(), O_CLOEXEC) != 0)
    return errorCodeToError(errnoAsErrorCode());
  Started = std::chrono::system_clock::now();
  Process = forkChild();
  if (Process == 0) {
    dup2(Input->descriptor(), STDIN_FILENO);
    lseek(STDIN_FILENO, 0, SEEK_SET);
    dup2(Pipe[1], STDOUT_FILENO);
    dup2(Said->descriptor(), STDERR_FILENO);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + Niceness);
    execl(Driver.c_str(), Driver.c_str(), "--answer-editor", nullptr);
    _exit(127);
  }
  const std::error_code Failure = errnoAsErrorCode();
  close(Pipe[1]);
  if (Process < 0) {
    close(Pipe[0]);
    return errorCodeToError(Failure);
  }
  Output = Pipe[0];
  IsCancelled = false;
  Bytes.clear();
  Errors.emplace(std::move(*Said));
  return Error::success();
}

void Analyst::cancel() {
  if (isBusy() && !std::exchange(IsCancelled, true))
    kill(Process, SIGTERM);
}

std::optional<Analyst::Answer> Analyst::read() {
  if (readSome(Output, Bytes))
    return std::nullopt;
  close(std::exchange(Output, -1));
  const std::string End = describeEnd(waitForChild(Process));
  if (IsCancelled)
    return std::nullopt;
  Answer Result;
  if (!End.empty()) {
    const auto Said = expectedToOptional(Errors->read({0, Errors->size()}));
    const StringRef FirstLine =
        Said ? (*Said)->getBuffer().split('\n').first : "";
    Result.Problem = FirstLine.empty()
                         ? "opencl-tidy: the analysis crashed (" + End + ")"
                         : FirstLine.str();
  }
  if (std::optional<Report> Decoded = expectedToOptional(decodeReport(Bytes))) {
    Result.Findings = std::move(Decoded->Findings);
    // A file stays, so that its return is seen after it was deleted.
    for (const std::string &File : Decoded->FilesRead) {
      // It may have been saved after the driver read it.
      const sys::TimePoint<> Time = timeSaved(File);
      Saved[File] = Time > Started && Time <= std::chrono::system_clock::now()
                        ? Started
                        : Time;
    }
  }
  return Result;
}

bool Analyst::sawSave() {
  bool Any = false;
  for (auto &[File, Known] : Saved) {
    const sys::TimePoint<> Now = timeSaved(File);
    Any |= std::exchange(Known, Now) != Now;
  }
  return Any;
}

} // namespace ocltidy::editors
