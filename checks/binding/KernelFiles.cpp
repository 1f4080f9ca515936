#include "checks/binding/KernelFiles.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace ocltidy::binding {

/// Anything larger is data that the program happens to open.
static constexpr uint64_t MaxFileSize = 16 << 20;

std::string joinPath(StringRef Folder, StringRef Name) {
  llvm::SmallString<256> Joined(path::is_absolute(Name) ? "" : Folder);
  path::append(Joined, Name);
  std::replace(Joined.begin(), Joined.end(), '\\', '/');
  path::remove_dots(Joined, /*remove_dot_dot=*/true);
  return Joined.str().str();
}

const KernelFiles::Contents *KernelFiles::read(StringRef Path) {
  auto [Slot, New] = Cache.try_emplace(Path);
  if (New)
    if (auto Status = Disk.status(Path);
        Status && Status->isRegularFile() && Status->getSize() <= MaxFileSize)
      if (auto Buffer = Disk.getBufferForFile(Path)) {
        StringRef Bytes = (*Buffer)->getBuffer();
        Contents &Read = Slot->second.emplace();
        llvm::ArrayRef<char> Raw(Bytes.data(), Bytes.size());
        if (llvm::hasUTF16ByteOrderMark(Raw)) {
          llvm::convertUTF16ToUTF8String(Raw, Read.Text);
        } else {
          Read.Skipped = Bytes.consume_front("\xEF\xBB\xBF") ? 3 : 0;
          Read.Text = Bytes.str();
        }
      }
  return Slot->second ? &*Slot->second : nullptr;
}

/// The compile directory, and the source's folder with all above it.
static std::vector<std::string> bases(const ir::Module &Host) {
  std::vector<std::string> Bases{Host.Directory.str()};
  for (StringRef Folder = path::parent_path(Host.MainFile->Path);
       !Folder.empty(); Folder = path::parent_path(Folder))
    Bases.push_back(Folder.str());
  return Bases;
}

std::vector<std::string> KernelFiles::folders(const ir::Module &Host) {
  std::vector<std::string> Folders{
      path::parent_path(Host.MainFile->Path).str()};
  if (Folders.front() != Host.Directory)
    Folders.push_back(Host.Directory.str());
  llvm::append_range(Folders, kernelPath(Host));
  return Folders;
}

std::vector<std::string> KernelFiles::kernelPath(const ir::Module &Host) {
  std::vector<std::string> Folders;
  for (const std::string &Entry : Config.KernelPath)
    for (const std::string &Base : bases(Host))
      if (std::string Folder = joinPath(Base, Entry); Disk.exists(Folder)) {
        Folders.push_back(Folder);
        break;
      }
  return Folders;
}

std::string KernelFiles::find(StringRef Name, const ir::Module &Host) {
  // A program often runs from a folder other than that of its source.
  std::string Written = joinPath("", Name);
  for (StringRef Tried : {StringRef(Written), path::filename(Written)})
    for (const std::string &Folder : folders(Host))
      if (std::string Path = joinPath(Folder, Tried); read(Path))
        return Path;
  return {};
}

std::vector<std::string> KernelFiles::glob(StringRef Pattern,
                                           const ir::Module &Host) {
  std::vector<std::string> Found;
  auto Matcher = llvm::GlobPattern::create(path::filename(Pattern));
  if (!Matcher) {
    llvm::consumeError(Matcher.takeError());
    return Found;
  }
  std::vector<std::string> Folders = folders(Host);
  llvm::append_range(Folders, bases(Host));
  for (const std::string &Folder : Folders) {
    std::error_code Failure;
    for (auto Entry = Disk.dir_begin(
             joinPath(Folder, path::parent_path(Pattern)), Failure);
         !Failure && Entry != llvm::vfs::directory_iterator();
         Entry.increment(Failure))
      if (Matcher->match(path::filename(Entry->path())))
        Found.push_back(Entry->path().str());
    if (!Found.empty())
      break;
  }
  llvm::sort(Found);
  return Found;
}

} // namespace ocltidy::binding
