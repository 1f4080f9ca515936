#include "driver/support/Disk.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace ocltidy::driver {

static const Substitution *Active = nullptr;

class Substitution::FileSystem : public vfs::ProxyFileSystem {
public:
  explicit FileSystem(const Substitution &Texts)
      : ProxyFileSystem(vfs::createPhysicalFileSystem()), Texts(Texts) {}

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    const std::string Key = keyOf(Path);
    if (Key.empty())
      return ProxyFileSystem::status(Path);
    const ErrorOr<vfs::Status> Found = Texts.Memory->status(Key);
    return Found ? vfs::Status::copyWithNewName(*Found, Path) : Found;
  }
  bool exists(const Twine &Path) override {
    return static_cast<bool>(status(Path));
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    const std::string Key = keyOf(Path);
    return Key.empty() ? ProxyFileSystem::openFileForRead(Path)
                       : vfs::File::getWithPath(
                             Texts.Memory->openFileForRead(Key), Path);
  }

private:
  /// Where to look in memory; empty if the disk has the answer.
  std::string keyOf(const Twine &Path) {
    if (const ErrorOr<vfs::Status> Real = ProxyFileSystem::status(Path))
      return Texts.Paths.lookup(Real->getUniqueID());
    SmallString<256> Full;
    Path.toVector(Full);
    return makeAbsolute(Full) ? "" : std::string(Full);
  }

  const Substitution &Texts;
};

Substitution::Substitution(const StringMap<std::string> &Texts)
    : Memory(makeIntrusiveRefCnt<vfs::InMemoryFileSystem>()) {
  assert(!Active && "substitutions do not nest");
  Active = this;
  for (const auto &[Path, Text] : Texts) {
    Memory->addFile(Path, /*ModificationTime=*/0,
                    MemoryBuffer::getMemBufferCopy(Text, Path));
    if (sys::fs::UniqueID Id; !sys::fs::getUniqueID(Path, Id))
      Paths[Id] = Path;
  }
}

Substitution::~Substitution() { Active = nullptr; }

IntrusiveRefCntPtr<vfs::FileSystem> openDisk() {
  if (Active)
    return makeIntrusiveRefCnt<Substitution::FileSystem>(*Active);
  return vfs::createPhysicalFileSystem();
}

} // namespace ocltidy::driver
