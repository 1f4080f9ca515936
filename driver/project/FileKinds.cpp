#include "driver/project/FileKinds.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace ocltidy::driver {

static bool endsIn(StringRef File,
                   std::initializer_list<StringRef> Extensions) {
  return is_contained(Extensions, sys::path::extension(File).lower());
}

bool isSource(StringRef File) {
  return endsIn(File,
                {".c", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".m", ".mm"});
}

bool isHeader(StringRef File) {
  return endsIn(File, {".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".ipp",
                       ".tpp", ".tcc", ".inc"});
}

bool isKernel(StringRef File) {
  return endsIn(File, {".cl", ".ocl", ".clh", ".clcpp"});
}

std::vector<std::string> filesUnder(StringRef Folder) {
  std::vector<std::string> Files;
  std::error_code Unreadable;
  for (sys::fs::recursive_directory_iterator
           It(Folder, Unreadable, /*follow_symlinks=*/false),
       End;
       It != End; It.increment(Unreadable)) {
    const StringRef Name = sys::path::filename(It->path());
    if (Unreadable || Name.starts_with(".") || Name == "CMakeFiles")
      It.no_push();
    else if (sys::fs::is_regular_file(It->path()))
      Files.push_back(It->path());
  }
  sort(Files);
  return Files;
}

} // namespace ocltidy::driver
