// Forks a child, collects its records and enforces its time limit.

#include "runtime-verify/replay/Child.h"

#include <array>
#include <cerrno>
#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <string_view>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ocltidy::verify {
namespace {

using Clock = std::chrono::steady_clock;
using Ending = ChildResult::Ending;

/// Tells work that ran to its end from a driver that called exit(0).
constexpr int FinishedStatus = 86;

/// Precedes a record's three strings in the pipe.
struct Header {
  uint64_t Kind;
  int64_t Value;
  std::array<uint64_t, 3> Lengths;
};

void writeAll(int Pipe, const void *Data, size_t Size) {
  const char *Next = static_cast<const char *>(Data);
  while (Size > 0) {
    const ssize_t Written = write(Pipe, Next, Size);
    if (Written < 0 && errno == EINTR)
      continue;
    if (Written < 0)
      _exit(1);
    Next += Written;
    Size -= static_cast<size_t>(Written);
  }
}

void sendRecord(int Pipe, const Record &R) {
  const Header Head{static_cast<uint64_t>(R.Is),
                    R.Value,
                    {R.Name.size(), R.Detail.size(), R.Bytes.size()}};
  writeAll(Pipe, &Head, sizeof Head);
  for (const std::string *Text : {&R.Name, &R.Detail, &R.Bytes})
    writeAll(Pipe, Text->data(), Text->size());
}

/// Drops a last record that the child did not live to complete.
std::vector<Record> decode(std::string_view Stream) {
  std::vector<Record> Records;
  Header Head{};
  while (Stream.size() >= sizeof Head) {
    std::memcpy(&Head, Stream.data(), sizeof Head);
    Stream.remove_prefix(sizeof Head);
    Record R{.Is = static_cast<Record::Kind>(Head.Kind), .Value = Head.Value};
    const std::array Texts{&R.Name, &R.Detail, &R.Bytes};
    for (size_t I = 0; I < Texts.size(); ++I) {
      if (Head.Lengths[I] > Stream.size())
        return Records;
      *Texts[I] = Stream.substr(0, Head.Lengths[I]);
      Stream.remove_prefix(Head.Lengths[I]);
    }
    Records.push_back(std::move(R));
  }
  return Records;
}

[[noreturn]] void beChild(int Pipe,
                          const std::function<void(const Sender &)> &Work,
                          const ChildOptions &Options) {
  // A group of its own lets the parent end a driver's compilers too. Ctrl-C
  // then no longer reaches it, so it has to die with the parent.
  setpgid(0, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  const rlimit NoCore{0, 0};
  setrlimit(RLIMIT_CORE, &NoCore);

  // A kernel's printf must not end up in the report.
  const int Nothing = open("/dev/null", O_RDWR);
  dup2(Nothing, STDIN_FILENO);
  if (!Options.ShowOutput)
    dup2(Nothing, STDERR_FILENO);
  dup2(STDERR_FILENO, STDOUT_FILENO);

  // Nothing may unwind into the parent's code, and a driver's exit handlers
  // could wait for commands that a failed run left behind.
  try {
    Work([Pipe](const Record &R) { sendRecord(Pipe, R); });
  } catch (...) {
    _exit(1);
  }
  _exit(FinishedStatus);
}

/// Returns false if the deadline came before the end of the stream.
bool collect(int Pipe, Clock::time_point Deadline, std::string &Stream) {
  std::array<char, 65536> Chunk{};
  for (auto Now = Clock::now(); Now < Deadline; Now = Clock::now()) {
    const auto Left =
        std::chrono::ceil<std::chrono::milliseconds>(Deadline - Now);
    pollfd Readable{Pipe, POLLIN, 0};
    if (poll(&Readable, 1, static_cast<int>(Left.count())) <= 0)
      continue;
    const ssize_t Count = read(Pipe, Chunk.data(), Chunk.size());
    if (Count > 0)
      Stream.append(Chunk.data(), static_cast<size_t>(Count));
    else if (Count == 0 || errno != EINTR)
      return true;
  }
  return false;
}

/// Null for a signal that comes from outside, as when memory runs out.
const char *faultName(int Signal) {
  switch (Signal) {
  case SIGSEGV:
    return "SIGSEGV";
  case SIGBUS:
    return "SIGBUS";
  case SIGABRT:
    return "SIGABRT";
  case SIGILL:
    return "SIGILL";
  case SIGFPE:
    return "SIGFPE";
  case SIGTRAP:
    return "SIGTRAP";
  default:
    return nullptr;
  }
}

ChildResult describe(int Status) {
  if (WIFEXITED(Status)) {
    if (WEXITSTATUS(Status) == FinishedStatus)
      return {};
    return {Ending::Lost,
            "exited with status " + std::to_string(WEXITSTATUS(Status))};
  }
  if (const char *Name = faultName(WTERMSIG(Status)))
    return {Ending::Crashed, std::string("crashed with ") + Name};
  return {Ending::Lost,
          "was ended by signal " + std::to_string(WTERMSIG(Status))};
}

ChildResult cannotStart() {
  return {Ending::Lost,
          std::string("could not start (") + std::strerror(errno) + ")"};
}

} // namespace

ChildResult runInChild(const std::function<void(const Sender &)> &Work,
                       const ChildOptions &Options) {
  std::array<int, 2> Ends{};
  if (pipe2(Ends.data(), O_CLOEXEC) != 0)
    return cannotStart();
  const auto [Reading, Writing] = Ends;
  const pid_t Child = fork();
  if (Child < 0) {
    const ChildResult Result = cannotStart();
    close(Reading);
    close(Writing);
    return Result;
  }
  if (Child == 0) {
    close(Reading);
    beChild(Writing, Work, Options);
  }
  setpgid(Child, Child);
  close(Writing);

  std::string Stream;
  const bool InTime =
      collect(Reading, Clock::now() + Options.TimeLimit, Stream);
  close(Reading);
  // A child that has closed the pipe by ending already has its status.
  kill(-Child, SIGKILL);
  int Status = 0;
  while (waitpid(Child, &Status, 0) < 0 && errno == EINTR) {
  }

  ChildResult Result = describe(Status);
  if (!InTime)
    Result = {Ending::TimedOut, "passed the time limit of " +
                                    std::to_string(Options.TimeLimit.count()) +
                                    " s"};
  Result.Records = decode(Stream);
  return Result;
}

} // namespace ocltidy::verify
