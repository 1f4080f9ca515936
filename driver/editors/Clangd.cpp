// opencl-clangd: clangd's own main function, with the checks linked in.

#include "driver/editors/Arguments.h"

// LLVM installs clangd's libraries, but not its headers.
namespace clang::clangd {
int clangdMain(int Argc, char *Argv[]);
} // namespace clang::clangd

int main(int Argc, char **Argv) {
  ocltidy::editors::Arguments Words(Argc, Argv, "--resource-dir=");
  return clang::clangd::clangdMain(Words.count(), Words.values());
}
