// One process for each task, which hands its output back through a pipe.

#include "driver/support/Workers.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <csignal>
#include <cstring>
#include <optional>
#include <poll.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

namespace ocltidy::driver {
namespace {

struct Worker {
  size_t Task;
  pid_t Process;
  int Pipe;
};

/// Parsing and evaluating recurse as deeply as the source nests. Linux leaves
/// at least 128 MiB free below the stack of a running process.
void enlargeStack() {
  constexpr rlim_t Wanted = rlim_t{120} << 20;
  rlimit Limit{};
  if (getrlimit(RLIMIT_STACK, &Limit) != 0 || Limit.rlim_cur >= Wanted)
    return;
  Limit.rlim_cur = std::min(Wanted, Limit.rlim_max);
  setrlimit(RLIMIT_STACK, &Limit);
}

[[noreturn]] void serve(int Pipe, function_ref<std::string()> Task) {
  // Standard output belongs to the report.
  dup2(STDERR_FILENO, STDOUT_FILENO);
  raw_fd_ostream Out(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  Out << Task();
  _exit(Out.has_error() ? 1 : 0);
}

/// Leaves the reason in errno when it fails.
std::optional<Worker> start(size_t Index, function_ref<std::string()> Task) {
  std::array<int, 2> Ends{};
  if (pipe(Ends.data()) != 0)
    return std::nullopt;
  const pid_t Process = fork();
  if (Process == 0) {
    close(Ends[0]);
    serve(Ends[1], Task);
  }
  close(Ends[1]);
  if (Process > 0)
    return Worker{Index, Process, Ends[0]};
  close(Ends[0]);
  return std::nullopt;
}

/// Returns false at the end of the output.
bool readSome(const Worker &W, std::string &Output) {
  std::array<char, 65536> Buffer;
  const ssize_t Size =
      sys::RetryAfterSignal(-1, ::read, W.Pipe, Buffer.data(), Buffer.size());
  if (Size > 0)
    Output.append(Buffer.data(), Size);
  return Size > 0;
}

/// Returns how the worker died, or nothing when it finished.
std::string finish(const Worker &W) {
  close(W.Pipe);
  int Status = 0;
  if (sys::RetryAfterSignal(-1, ::waitpid, W.Process, &Status, 0) < 0)
    return sys::StrError();
  if (WIFSIGNALED(Status))
    return strsignal(WTERMSIG(Status));
  if (WEXITSTATUS(Status) != 0)
    return "exit status " + std::to_string(WEXITSTATUS(Status));
  return "";
}

/// Waits until some worker has output or has ended.
void collect(std::vector<Worker> &Running, std::vector<TaskResult> &Results) {
  std::vector<pollfd> Pipes;
  Pipes.reserve(Running.size());
  for (const Worker &W : Running)
    Pipes.push_back({W.Pipe, POLLIN, 0});
  if (poll(Pipes.data(), Pipes.size(), -1) < 0)
    return;
  for (size_t I = Running.size(); I-- != 0;) {
    TaskResult &Result = Results[Running[I].Task];
    if (Pipes[I].revents == 0 || readSome(Running[I], Result.Output))
      continue;
    Result.Crash = finish(Running[I]);
    Running.erase(Running.begin() + static_cast<ptrdiff_t>(I));
  }
}

} // namespace

std::vector<TaskResult> runInWorkers(size_t Count, unsigned Workers,
                                     function_ref<std::string(size_t)> Task,
                                     function_ref<void(size_t)> Report) {
  enlargeStack();
  std::vector<TaskResult> Results(Count);
  if (Workers == 0) {
    for (size_t I = 0; I != Count; ++I)
      Results[I].Output = Task(I);
    return Results;
  }

  // A parent that ignores this signal would hide how the workers ended.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<Worker> Running;
  for (size_t Next = 0; Next != Count || !Running.empty();) {
    if (Next != Count && Running.size() < Workers) {
      if (const auto W = start(Next, [&] { return Task(Next); })) {
        Running.push_back(*W);
        ++Next;
        continue;
      }
      // While others run, their end may free what is lacking.
      if (Running.empty()) {
        Results[Next++].Crash = "no process: " + sys::StrError();
        continue;
      }
    }
    if (Report)
      Report(Next - Running.size());
    collect(Running, Results);
  }
  return Results;
}

} // namespace ocltidy::driver
