// Finds the layer, and starts the program with it.

#include "runtime-verify/trace/Program.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/trace/Board.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <filesystem>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

namespace ocltidy::verify {
namespace {

namespace fs = std::filesystem;

std::string findLayer() {
  const fs::path Folder = fs::read_symlink("/proc/self/exe").parent_path();
  for (const char *Relative : {".", "../lib", OPENCL_TIDY_BIN_TO_LIB})
    if (const fs::path Path = Folder / Relative / OPENCL_TIDY_LAYER;
        fs::exists(Path))
      return fs::canonical(Path);
  throw InputError(
      "cannot find " OPENCL_TIDY_LAYER " in " +
      (Folder / OPENCL_TIDY_BIN_TO_LIB).lexically_normal().string());
}

/// Returns the process, or a negated error number.
pid_t spawn(std::vector<std::string> Command) {
  std::vector<char *> Words;
  Words.reserve(Command.size() + 1);
  for (std::string &Word : Command)
    Words.push_back(Word.data());
  Words.push_back(nullptr);
  pid_t Process = 0;
  const int Error =
      posix_spawnp(&Process, Words[0], nullptr, nullptr, Words.data(), environ);
  return Error == 0 ? Process : -Error;
}

int waitFor(pid_t Process) {
  int Status = 0;
  while (waitpid(Process, &Status, 0) < 0 && errno == EINTR) {
  }
  return Status;
}

void appendToVariable(const char *Name, const std::string &Entry) {
  const char *Old = std::getenv(Name);
  setenv(Name, (Old && *Old ? Old + (":" + Entry) : Entry).c_str(), 1);
}

volatile sig_atomic_t Running = 0;

/// The report is still due when the user stops the program. A terminal sends
/// its signals to both processes; others are passed on.
void outliveProgram() {
  struct sigaction Action{};
  Action.sa_flags = SA_SIGINFO;
  Action.sa_sigaction = [](int Signal, siginfo_t *Sent, void *) {
    if (Running > 0 && Sent->si_code != SI_KERNEL)
      kill(Running, Signal);
  };
  for (const int Signal : {SIGINT, SIGQUIT, SIGTERM, SIGHUP}) {
    // The program inherits a signal that is ignored, as under nohup.
    struct sigaction Old{};
    sigaction(Signal, nullptr, &Old);
    if (Old.sa_handler != SIG_IGN)
      sigaction(Signal, &Action, nullptr);
  }
}

} // namespace

bool ProgramEnd::faulted() const {
  return Signal == SIGSEGV || Signal == SIGBUS || Signal == SIGABRT ||
         Signal == SIGILL || Signal == SIGFPE;
}

std::string ProgramEnd::describe() const {
  if (Signal == 0)
    return "exited with " + std::to_string(ExitCode);
  const char *Name = sigabbrev_np(Signal);
  return "died of " + (Name ? "SIG" + std::string(Name)
                            : "signal " + std::to_string(Signal));
}

ProgramEnd runProgram(const std::vector<std::string> &Command, Interception How,
                      const std::string &BoardPath) {
  const std::string Layer = findLayer();
  const auto Add = [&](const char *Variable, const char *Separators) {
    if (Layer.find_first_of(Separators) != Layer.npos)
      throw InputError(std::string(Variable) + " cannot hold the path '" +
                       Layer +
                       "'; move opencl-verify and its library elsewhere");
    appendToVariable(Variable, Layer);
  };
  if (How != Interception::Preload)
    Add("OPENCL_LAYERS", ":");
  if (How == Interception::Preload ||
      (How == Interception::Automatic && Layer.find(' ') == Layer.npos)) {
    Add("LD_PRELOAD", ": ");
    // AddressSanitizer would refuse to come second.
    appendToVariable("ASAN_OPTIONS", "verify_asan_link_order=0");
  }
  setenv(BoardVariable, BoardPath.c_str(), 1);

  outliveProgram();
  const pid_t Process = spawn(Command);
  if (Process < 0)
    throw InputError("cannot run '" + Command.front() +
                     "': " + std::strerror(-Process));
  Running = Process;
  const int Status = waitFor(Process);
  Running = 0;
  return WIFSIGNALED(Status) ? ProgramEnd{WTERMSIG(Status)}
                             : ProgramEnd{0, WEXITSTATUS(Status)};
}

} // namespace ocltidy::verify
