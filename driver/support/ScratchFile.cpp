// A temporary file with no name, which is gone however the process ends.

#include "driver/support/ScratchFile.h"
#include "driver/support/Children.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include <fcntl.h>
#include <unistd.h>

using namespace llvm;

namespace ocltidy::driver {

static Error fail(const Twine &Action, std::error_code Code) {
  SmallString<128> Folder;
  sys::path::system_temp_directory(/*erasedOnReboot=*/true, Folder);
  return createStringError("cannot " + Action + " a temporary file in " +
                           Folder + ": " + Code.message());
}

Expected<ScratchFile> ScratchFile::create() {
  const TerminationDelay Delay;
  int Descriptor = -1;
  SmallString<128> Path;
  if (const auto Code =
          sys::fs::createTemporaryFile("opencl-tidy", "", Descriptor, Path))
    return fail("create", Code);
  std::ignore = sys::fs::remove(Path);
  return ScratchFile(Descriptor);
}

ScratchFile::~ScratchFile() {
  if (Descriptor >= 0)
    close(Descriptor);
}

Expected<ScratchFile::Extent> ScratchFile::append(StringRef Bytes) {
  raw_fd_ostream OS(Descriptor, /*shouldClose=*/false, /*unbuffered=*/true);
  const Extent Added{OS.tell(), Bytes.size()};
  OS << Bytes;
  const std::error_code Code = OS.error();
  OS.clear_error();
  if (Code)
    return fail("write", Code);
  return Added;
}

Expected<std::unique_ptr<MemoryBuffer>> ScratchFile::read(Extent Part) const {
  auto Bytes = MemoryBuffer::getOpenFileSlice(
      Descriptor, "", Part.Size, static_cast<int64_t>(Part.Offset));
  if (!Bytes)
    return fail("read", Bytes.getError());
  return std::move(*Bytes);
}

std::string ScratchFile::path() const {
  return ("/proc/" + Twine(getpid()) + "/fd/" + Twine(Descriptor)).str();
}

uint64_t ScratchFile::size() const { return lseek(Descriptor, 0, SEEK_END); }

ScratchFile::Lock::Lock(const ScratchFile &File, uint32_t Number)
    : Descriptor(File.Descriptor), Number(Number) {
  set(F_WRLCK);
}

ScratchFile::Lock::~Lock() { set(F_UNLCK); }

void ScratchFile::Lock::set(short Type) const {
  struct flock Byte = {};
  Byte.l_type = Type;
  Byte.l_start = Number;
  Byte.l_len = 1;
  while (fcntl(Descriptor, F_SETLKW, &Byte) != 0 && errno == EINTR) {
  }
}

} // namespace ocltidy::driver
