// Child processes that end when this one is told to.

#include "driver/support/Children.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Errno.h"
#include <cstring>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace ocltidy::driver {

static constexpr int Terminations[] = {SIGTERM, SIGINT, SIGHUP};

/// Changes only while the signals are held back, so their handler may read it.
static std::vector<pid_t> Children;

static void endChildrenFirst(int Signal) {
  for (const pid_t Child : Children)
    kill(Child, Signal);
  for (const pid_t Child : Children)
    waitpid(Child, nullptr, 0);
  std::signal(Signal, SIG_DFL);
  std::raise(Signal);
}

TerminationDelay::TerminationDelay() {
  sigset_t Held;
  sigemptyset(&Held);
  for (const int Signal : Terminations)
    sigaddset(&Held, Signal);
  sigprocmask(SIG_BLOCK, &Held, &Before);
}

TerminationDelay::~TerminationDelay() {
  sigprocmask(SIG_SETMASK, &Before, nullptr);
}

pid_t forkChild() {
  const TerminationDelay Delay;
  // A parent that ignores this signal would hide how the children ended.
  std::signal(SIGCHLD, SIG_DFL);
  for (const int Signal : Terminations)
    if (std::signal(Signal, endChildrenFirst) == SIG_IGN)
      std::signal(Signal, SIG_IGN);
  const pid_t Child = fork();
  if (Child == 0)
    Children.clear();
  else if (Child > 0)
    Children.push_back(Child);
  return Child;
}

int waitForChild(pid_t Child) {
  // Its number must not be free for another process while it is on the list.
  siginfo_t Ended{};
  llvm::sys::RetryAfterSignal(-1, ::waitid, P_PID, static_cast<id_t>(Child),
                              &Ended, WEXITED | WNOWAIT);
  const TerminationDelay Delay;
  llvm::erase(Children, Child);
  int Status = 0;
  return waitpid(Child, &Status, 0) < 0 ? -1 : Status;
}

std::string describeEnd(int Status) {
  if (Status == -1)
    return llvm::sys::StrError();
  if (WIFSIGNALED(Status))
    return strsignal(WTERMSIG(Status));
  return Status == 0 ? ""
                     : "exit status " + std::to_string(WEXITSTATUS(Status));
}

} // namespace ocltidy::driver
