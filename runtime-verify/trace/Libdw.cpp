#include "runtime-verify/trace/Libdw.h"

#include <cstdio>
#include <dlfcn.h>

namespace ocltidy::verify {

static Libdw load() {
  Libdw Found;
  void *const Library = dlopen("libdw.so.1", RTLD_LAZY);
  if (!Library) {
    std::fprintf(stderr,
                 "opencl-verify: warning: calls have no source lines without "
                 "elfutils' libdw (Debian's and Ubuntu's libdw1): %s\n",
                 dlerror());
    return Found;
  }
#define FIND(Name)                                                             \
  Found.Name =                                                                 \
      reinterpret_cast<decltype(Found.Name)>(dlsym(Library, "dwarf_" #Name));
  LIBDW_FUNCTIONS(FIND)
#undef FIND
  return Found;
}

const Libdw &libdw() {
  static const Libdw Functions = load();
  return Functions;
}

} // namespace ocltidy::verify
