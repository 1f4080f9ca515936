#include "checks/binding/Catalogue.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include <deque>
#include <set>

using llvm::StringRef;
namespace path = llvm::sys::path;

namespace ocltidy::binding {

/// A folder with more entries under it is no project, but a home or a disk.
static constexpr unsigned MaxEntries = 100000;

void Catalogue::addFolder(StringRef Folder, llvm::vfs::FileSystem &Disk) {
  unsigned Entries = 0;
  for (std::deque<std::string> Folders{Folder.str()};
       !Folders.empty() && Entries < MaxEntries; Folders.pop_front()) {
    std::error_code Failure;
    for (auto Entry = Disk.dir_begin(Folders.front(), Failure);
         !Failure && Entry != llvm::vfs::directory_iterator();
         Entry.increment(Failure), ++Entries) {
      StringRef Name = path::filename(Entry->path());
      if (Name.starts_with("."))
        continue;
      if (Entry->type() == llvm::sys::fs::file_type::directory_file)
        Folders.push_back(Entry->path().str());
      else if (Name.ends_with(".cl") || Name.ends_with(".ocl"))
        Files.push_back(Entry->path().str());
    }
  }
  llvm::sort(Files);
  Files.erase(llvm::unique(Files), Files.end());
}

static bool holds(StringRef Folder, StringRef Path) {
  return Path.consume_front(Folder.rtrim('/')) &&
         (Path.empty() || Path.starts_with("/"));
}

void Catalogue::addProject(llvm::ArrayRef<StringRef> Sources,
                           StringRef Directory, llvm::vfs::FileSystem &Disk) {
  if (Sources.empty())
    return;
  StringRef Root = path::parent_path(Sources.front());
  for (StringRef Source : Sources)
    while (!holds(Root, Source))
      Root = path::parent_path(Root);
  // Kernels often lie beside the folder of sources, or of a build.
  if (path::filename(Root) == "src" ||
      (Sources.size() > 1 && Root != Directory &&
       path::parent_path(Root) == path::parent_path(Directory)))
    Root = path::parent_path(Root);
  if (Sources.size() > 1 && holds(Directory, Root))
    Root = Directory;
  // Files that are this far apart share no project folder.
  if (Root.count('/') > 1 ||
      (Sources.size() > 1 && Root == Directory && Root != "/"))
    return addFolder(Root, Disk);
  std::set<StringRef> Folders;
  for (StringRef Source : Sources)
    if (StringRef Own = path::parent_path(Source);
        Own.count('/') > 1 && Folders.insert(Own).second)
      addFolder(Own, Disk);
}

bool seemsToDefine(StringRef Source, StringRef Name) {
  for (size_t At = Source.find(Name); At != StringRef::npos;
       At = Source.find(Name, At + 1)) {
    StringRef Before = Source.take_front(At), Type = Before.rtrim();
    if (Source.substr(At + Name.size()).ltrim().starts_with("(") &&
        Type.size() < Before.size() &&
        (Type.ends_with("void") || Type.ends_with("))")))
      return true;
  }
  return false;
}

} // namespace ocltidy::binding
