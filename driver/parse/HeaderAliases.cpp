// Stand-ins for <CL\cl.h>, <OpenCL/opencl.h>, <CL/cl.hpp>, <omp.h> and their
// kin.

#include "driver/parse/HeaderAliases.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <algorithm>
#include <glob.h>

using namespace llvm;

namespace ocltidy::driver {
namespace {

constexpr StringLiteral FirstBindings =
#include "FirstBindings.inc"
    ;

/// Where an installed compiler keeps a header that Clang's own folder lacks;
/// empty if none does.
std::string findCompilersHeader(StringRef Name) {
  glob_t Found{};
  const std::string Pattern =
      "/usr/{lib/llvm-*/lib/clang/*,lib{,64}/gcc/*/*}/include/" + Name.str();
  std::string Path = glob(Pattern.c_str(), GLOB_BRACE, nullptr, &Found) == 0
                         ? Found.gl_pathv[Found.gl_pathc - 1]
                         : "";
  globfree(&Found);
  return Path;
}

IntrusiveRefCntPtr<vfs::FileSystem> makeAliases() {
  auto Aliases = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  const auto Add = [&](const Twine &Name, const Twine &Text) {
    Aliases->addFile(AliasDirectory + "/" + Name, /*ModificationTime=*/0,
                     MemoryBuffer::getMemBufferCopy(Text.str()));
  };
  Add("CL/cl.hpp", FirstBindings);
  Add("CL/cl2.hpp", "#include <CL/opencl.hpp>\n");
  Add(NullPointerHeader, "typedef decltype(nullptr) nullptr_t;\n");
  // The rest of GCC's folder would get in the way of Clang's headers.
  // One parse asks for the aliases several times, so the search is kept.
  static const std::string CompilersHeaders[] = {
      findCompilersHeader("omp.h"), findCompilersHeader("openacc.h"),
      findCompilersHeader("quadmath.h")};
  for (const std::string &Path : CompilersHeaders)
    if (!Path.empty())
      Add(sys::path::filename(Path), "#include \"" + Path + "\"\n");
  // Apple's folder, and the one that works where file names ignore case.
  for (const StringRef Folder : {"OpenCL/", "cl/"})
    for (const StringRef Name :
         {"opencl.h", "cl.h", "cl_ext.h", "cl_gl.h", "cl_gl_ext.h",
          "cl_platform.h", "cl.hpp", "cl2.hpp", "opencl.hpp"})
      Add(Folder + Name, "#include <CL/" + Name + ">\n");
  return Aliases;
}

class BackslashFileSystem : public vfs::ProxyFileSystem {
public:
  using ProxyFileSystem::ProxyFileSystem;

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    return retry(Path, &vfs::FileSystem::status);
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    return retry(Path, &vfs::FileSystem::openFileForRead);
  }

private:
  template <typename T>
  T retry(const Twine &Path, T (vfs::FileSystem::*LookUp)(const Twine &)) {
    T Result = (getUnderlyingFS().*LookUp)(Path);
    if (Result)
      return Result;
    std::string Text = Path.str();
    if (!StringRef(Text).contains('\\'))
      return Result;
    std::replace(Text.begin(), Text.end(), '\\', '/');
    return (getUnderlyingFS().*LookUp)(Text);
  }
};

} // namespace

IntrusiveRefCntPtr<vfs::FileSystem>
withHeaderAliases(IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  auto Both = makeIntrusiveRefCnt<vfs::OverlayFileSystem>(std::move(Files));
  Both->pushOverlay(makeAliases());
  return makeIntrusiveRefCnt<BackslashFileSystem>(std::move(Both));
}

} // namespace ocltidy::driver
