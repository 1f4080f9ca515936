// Stand-ins for <CL\cl.h>, <OpenCL/opencl.h>, <CL/cl.hpp> and their kin.

#include "driver/parse/HeaderAliases.h"
#include "llvm/Support/MemoryBuffer.h"
#include <algorithm>

using namespace llvm;

namespace ocltidy::driver {
namespace {

/// The first C++ bindings, from the compatibility switches of today's.
constexpr StringLiteral FirstBindings = R"(#pragma once
#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 110
#endif
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_ENABLE_SIZE_T_COMPATIBILITY
#define CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
#include <CL/opencl.hpp>
#ifndef VECTOR_CLASS
#define VECTOR_CLASS std::vector
#endif
namespace cl {
using compatibility::make_kernel;
typedef std::string STRING_CLASS;
}
)";

IntrusiveRefCntPtr<vfs::FileSystem> makeAliases() {
  auto Aliases = makeIntrusiveRefCnt<vfs::InMemoryFileSystem>();
  const auto Add = [&](const Twine &Name, const Twine &Text) {
    Aliases->addFile(AliasDirectory + "/" + Name, /*ModificationTime=*/0,
                     MemoryBuffer::getMemBufferCopy(Text.str()));
  };
  Add("CL/cl.hpp", FirstBindings);
  Add("CL/cl2.hpp", "#include <CL/opencl.hpp>\n");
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
