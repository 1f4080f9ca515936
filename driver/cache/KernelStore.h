// Compiles each kernel program once, however many workers need it.

#ifndef OPENCL_TIDY_DRIVER_CACHE_KERNELSTORE_H
#define OPENCL_TIDY_DRIVER_CACHE_KERNELSTORE_H

#include "checks/ir/KernelCompiler.h"
#include "driver/cache/Cache.h"
#include "driver/support/ScratchFile.h"

namespace ocltidy::driver {

class KernelStore : public ir::KernelCompiler {
public:
  /// The workers of one run share \p Log. \p Store may be null. \p Files learns
  /// of the files that each program read, wherever that was compiled.
  KernelStore(ScratchFile &Log, Cache *Store, RecordingFileSystem &Files)
      : Log(Log), Store(Store), Files(Files) {}

  ir::KernelProgram compile(const ir::KernelRequest &Request) override;

private:
  std::string findInLog(llvm::StringRef Key) const;
  std::string compileOrFind(const ir::KernelRequest &Request,
                            llvm::StringRef Key) const;

  ScratchFile &Log;
  Cache *Store;
  RecordingFileSystem &Files;
};

} // namespace ocltidy::driver

#endif
