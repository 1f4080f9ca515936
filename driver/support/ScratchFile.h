// A temporary file with no name, which is gone however the process ends.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_SCRATCHFILE_H
#define OPENCL_TIDY_DRIVER_SUPPORT_SCRATCHFILE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace ocltidy::driver {

class ScratchFile {
public:
  struct Extent {
    uint64_t Offset = 0, Size = 0;
  };

  /// Keeps other processes from the lock of the same number, until it ends.
  class Lock {
  public:
    Lock(const ScratchFile &File, uint32_t Number);
    Lock(const Lock &) = delete;
    Lock &operator=(const Lock &) = delete;
    ~Lock();

  private:
    void set(short Type) const;

    int Descriptor;
    uint32_t Number;
  };

  static llvm::Expected<ScratchFile> create();
  ScratchFile(ScratchFile &&Other) noexcept
      : Descriptor(std::exchange(Other.Descriptor, -1)) {}
  ScratchFile &operator=(ScratchFile &&) = delete;
  ~ScratchFile();

  int descriptor() const { return Descriptor; }
  /// Where another process finds it.
  std::string path() const;
  uint64_t size() const;
  llvm::Expected<Extent> append(llvm::StringRef Bytes);
  /// Several processes may read at once.
  llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>> read(Extent Part) const;

private:
  explicit ScratchFile(int Descriptor) : Descriptor(Descriptor) {}

  int Descriptor;
};

} // namespace ocltidy::driver

#endif
