// opencl-clang-tidy: clang-tidy's own main function, with the checks linked in.

#include "clang-tidy/tool/ClangTidyMain.h"
#include "driver/editors/Arguments.h"

int main(int Argc, char **Argv) {
  ocltidy::editors::Arguments Words(Argc, Argv,
                                    "--extra-arg-before=-resource-dir=");
  return clang::tidy::clangTidyMain(Words.count(),
                                    const_cast<const char **>(Words.values()));
}
