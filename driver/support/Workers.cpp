// One process for each task, which hands its output back through a pipe.

#include "driver/support/Workers.h"
#include "driver/support/Children.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/raw_ostream.h"
#include <array>
#include <optional>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vector>

using namespace llvm;

namespace ocltidy::driver {
namespace {

struct Worker {
  size_t Task;
  pid_t Process;
  int Pipe;
  std::string Output;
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
  const pid_t Process = forkChild();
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
bool readSome(Worker &W) {
  std::array<char, 65536> Buffer;
  const ssize_t Size =
      sys::RetryAfterSignal(-1, ::read, W.Pipe, Buffer.data(), Buffer.size());
  if (Size > 0)
    W.Output.append(Buffer.data(), Size);
  return Size > 0;
}

/// Waits until some worker has output or has ended.
void collect(std::vector<Worker> &Running,
             function_ref<void(size_t, TaskResult)> Finished) {
  std::vector<pollfd> Pipes;
  Pipes.reserve(Running.size());
  for (const Worker &W : Running)
    Pipes.push_back({W.Pipe, POLLIN, 0});
  if (poll(Pipes.data(), Pipes.size(), -1) < 0)
    return;
  for (size_t I = Running.size(); I-- != 0;) {
    Worker &W = Running[I];
    if (Pipes[I].revents == 0 || readSome(W))
      continue;
    close(W.Pipe);
    Finished(W.Task,
             {std::move(W.Output), describeEnd(waitForChild(W.Process))});
    Running.erase(Running.begin() + static_cast<ptrdiff_t>(I));
  }
}

} // namespace

void runInWorkers(size_t Count, unsigned Workers,
                  function_ref<std::string(size_t)> Task,
                  function_ref<void(size_t, TaskResult)> Finished) {
  enlargeStack();
  if (Workers == 0) {
    for (size_t I = 0; I != Count; ++I)
      Finished(I, {Task(I)});
    return;
  }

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
        Finished(Next++, {"", "no process: " + sys::StrError()});
        continue;
      }
    }
    collect(Running, Finished);
  }
}

} // namespace ocltidy::driver
