// Writes a temporary file beside the target, and renames it.

#include "driver/support/AtomicFile.h"
#include "driver/support/Children.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

namespace ocltidy::driver {

std::error_code writeAtomically(StringRef Path, StringRef Content) {
  const TerminationDelay Delay;
  int Descriptor = -1;
  SmallString<256> Temporary;
  // createUniqueFile would also replace a '%' in the folder's name.
  std::error_code Error;
  do {
    sys::fs::createUniquePath(".%%%%%%%%.tmp", Temporary,
                              /*MakeAbsolute=*/false);
    Temporary.insert(Temporary.begin(), Path.begin(), Path.end());
    Error =
        sys::fs::openFileForWrite(Temporary, Descriptor, sys::fs::CD_CreateNew);
  } while (Error == std::errc::file_exists);
  if (Error)
    return Error;

  raw_fd_ostream OS(Descriptor, /*shouldClose=*/true);
  if (sys::fs::file_status Old; !sys::fs::status(Path, Old)) {
    std::ignore =
        sys::fs::changeFileOwnership(Descriptor, Old.getUser(), Old.getGroup());
    Error = sys::fs::setPermissions(Descriptor, Old.permissions());
  }
  OS << Content;
  OS.close();
  if (OS.has_error())
    Error = OS.error();
  OS.clear_error();

  if (!Error)
    Error = sys::fs::rename(Temporary, Path);
  if (Error)
    std::ignore = sys::fs::remove(Temporary);
  return Error;
}

bool isReadOnly(StringRef Path) {
  const ErrorOr<sys::fs::perms> Mode = sys::fs::getPermissions(Path);
  return (Mode && (*Mode & sys::fs::all_write) == 0) ||
         !sys::fs::can_write(Path);
}

} // namespace ocltidy::driver
