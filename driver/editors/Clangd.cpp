// opencl-clangd: clangd's own main function in one process, and in another the
// relay that adds the driver's findings.

#include "driver/editors/Arguments.h"
#include "driver/editors/Markers.h"
#include "driver/editors/Relay.h"
#include "driver/support/Children.h"
#include "driver/support/Paths.h"
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

// LLVM installs clangd's libraries, but not its headers.
namespace clang::clangd {
int clangdMain(int Argc, char *Argv[]);
} // namespace clang::clangd

using namespace llvm;
using namespace ocltidy::driver;
using namespace ocltidy::editors;

/// Whether clangd will speak to an editor, and not print or check something.
static bool servesEditor(ArrayRef<char *> Words) {
  return none_of(Words, [](StringRef Word) {
    const StringRef Flag = Word.ltrim('-').split('=').first;
    return Word.starts_with("-") &&
           (Flag.starts_with("help") ||
            is_contained({"h", "version", "check", "lit-test", "input-style"},
                         Flag));
  });
}

static std::string findBuildPath(ArrayRef<char *> Words) {
  for (const auto [Index, Word] : enumerate(Words))
    if (const auto [Flag, Value] = StringRef(Word).ltrim('-').split('=');
        Flag == "compile-commands-dir")
      return absolutePath(Value.empty() && Index + 1 != Words.size()
                              ? Words[Index + 1]
                              : Value);
  return "";
}

int main(int Argc, char **Argv) {
  Arguments Words(Argc, Argv, "--resource-dir=");
  const ArrayRef<char *> Given(Argv + 1, Argv + Argc);
  const std::optional<std::string> Driver =
      expectedToOptional(findSibling("opencl-tidy"));
  std::array<int, 2> ToClangd{}, FromClangd{};
  const pid_t Clangd = Driver && servesEditor(Given) &&
                               pipe2(ToClangd.data(), O_CLOEXEC) == 0 &&
                               pipe2(FromClangd.data(), O_CLOEXEC) == 0
                           ? forkChild()
                           : -1;
  // Without a relay, the checks run inside clangd and see one file.
  if (Clangd < 0)
    return clang::clangd::clangdMain(Words.count(), Words.values());

  close(Clangd == 0 ? ToClangd[1] : ToClangd[0]);
  close(Clangd == 0 ? FromClangd[0] : FromClangd[1]);
  if (Clangd == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(ToClangd[0], STDIN_FILENO);
    dup2(FromClangd[1], STDOUT_FILENO);
    registerMarkers();
    return clang::clangd::clangdMain(Words.count(), Words.values());
  }
  std::signal(SIGPIPE, SIG_IGN);
  Relay(Channel(STDIN_FILENO, STDOUT_FILENO),
        Channel(FromClangd[0], ToClangd[1]), *Driver, findBuildPath(Given))
      .run();
  const int Status = waitForChild(Clangd);
  // As a shell reports a signal.
  return WIFEXITED(Status) ? WEXITSTATUS(Status) : 128 + WTERMSIG(Status);
}
