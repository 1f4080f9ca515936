// Finds the layer and the program's loader, and starts the program.

#include "runtime-verify/trace/Program.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/trace/Board.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <link.h>
#include <spawn.h>
#include <sstream>
#include <sys/auxv.h>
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

std::string findInPath(const std::string &Program) {
  const char *Path = std::getenv("PATH");
  std::istringstream Folders(Path && Program.find('/') == Program.npos ? Path
                                                                       : "");
  for (std::string Folder; std::getline(Folders, Folder, ':');)
    if (const fs::path Candidate = fs::path(Folder) / Program;
        access(Candidate.c_str(), X_OK) == 0)
      return Candidate;
  return Program;
}

/// Returns the process, or a negated error number.
pid_t spawn(std::vector<std::string> Command,
            const posix_spawn_file_actions_t *Files) {
  std::vector<char *> Words;
  Words.reserve(Command.size() + 1);
  for (std::string &Word : Command)
    Words.push_back(Word.data());
  Words.push_back(nullptr);
  pid_t Process = 0;
  const int Error =
      posix_spawnp(&Process, Words[0], Files, nullptr, Words.data(), environ);
  return Error == 0 ? Process : -Error;
}

int waitFor(pid_t Process) {
  int Status = 0;
  while (waitpid(Process, &Status, 0) < 0 && errno == EINTR) {
  }
  return Status;
}

/// What ldd would print. The program's run path may name another loader than
/// ours, such as the CUDA toolkit's.
std::string listLibraries(const std::string &Program) {
  Dl_info Linker{};
  std::array<int, 2> Pipe{};
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  if (!dladdr(reinterpret_cast<void *>(getauxval(AT_BASE)), &Linker) ||
      pipe2(Pipe.data(), O_CLOEXEC) != 0)
    return "";
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  for (const int Stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_adddup2(&Files, Pipe[1], Stream);
  std::error_code Missing;
  const pid_t Process = spawn(
      {Linker.dli_fname, "--list", fs::canonical(findInPath(Program), Missing)},
      &Files);
  posix_spawn_file_actions_destroy(&Files);
  close(Pipe[1]);

  std::string Text;
  std::array<char, 4096> Chunk{};
  for (ssize_t Size = 0;
       (Size = read(Pipe[0], Chunk.data(), Chunk.size())) > 0;)
    Text.append(Chunk.data(), static_cast<size_t>(Size));
  close(Pipe[0]);
  if (Process > 0)
    waitFor(Process);
  return Text;
}

std::string findLoader(const std::string &Program) {
  std::istringstream Lines(listLibraries(Program));
  for (std::string Line; std::getline(Lines, Line);)
    if (const size_t Arrow = Line.find(" => ");
        Line.starts_with("\tlibOpenCL.so") && Arrow != Line.npos)
      return Line.substr(Arrow + 4, Line.rfind(" (") - Arrow - 4);
  // A script, or a program that opens the loader itself, gets the usual one.
  Dl_info Ours{};
  return dladdr(dlsym(RTLD_DEFAULT, "clGetPlatformIDs"), &Ours) ? Ours.dli_fname
                                                                : "";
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

Interception chooseInterception(const std::string &Program) {
  // Asking the loader would load every driver. One that reads the variable
  // holds its name.
  std::ostringstream Loader;
  Loader << std::ifstream(findLoader(Program), std::ios::binary).rdbuf();
  return Loader.view().find("OPENCL_LAYERS") == std::string::npos
             ? Interception::Preload
             : Interception::Layer;
}

ProgramEnd runProgram(const std::vector<std::string> &Command, Interception How,
                      const std::string &BoardPath) {
  const std::string Layer = findLayer();
  const bool Preload = How == Interception::Preload;
  const char *Variable = Preload ? "LD_PRELOAD" : "OPENCL_LAYERS";
  if (Layer.find_first_of(Preload ? ": " : ":") != Layer.npos)
    throw InputError(std::string(Variable) + " cannot hold the path '" + Layer +
                     "'; move opencl-verify and its library elsewhere");
  appendToVariable(Variable, Layer);
  setenv(BoardVariable, BoardPath.c_str(), 1);

  outliveProgram();
  const pid_t Process = spawn(Command, nullptr);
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
