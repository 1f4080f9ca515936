// Child processes that end when this one is told to.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_CHILDREN_H
#define OPENCL_TIDY_DRIVER_SUPPORT_CHILDREN_H

#include <csignal>
#include <string>
#include <sys/types.h>

namespace ocltidy::driver {

/// Like fork. From now on SIGTERM, SIGINT and SIGHUP are passed on to the
/// child, and end this process only once the child has ended.
pid_t forkChild();

/// The status, as waitpid gives it; -1 if there is none.
int waitForChild(pid_t Child);

/// How a child with that \p Status died; empty if it exited with 0.
std::string describeEnd(int Status);

/// Holds those signals back, while a temporary file exists.
class TerminationDelay {
public:
  TerminationDelay();
  TerminationDelay(const TerminationDelay &) = delete;
  TerminationDelay &operator=(const TerminationDelay &) = delete;
  ~TerminationDelay();

private:
  sigset_t Before{};
};

} // namespace ocltidy::driver

#endif
