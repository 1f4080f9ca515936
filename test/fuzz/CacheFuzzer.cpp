// Feeds any bytes to the readers of what the cache keeps: modules and reports.
// What they accept must be written and read back unchanged.

#include "checks/ir/Serialize.h"
#include "driver/run/ReportBytes.h"
#include <cassert>

using namespace ocltidy;

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char *Data, size_t Size) {
  const llvm::StringRef Input(Data, Size);
  if (auto Module = llvm::expectedToOptional(ir::deserialize(Input))) {
    const std::string Bytes = ir::serialize(**Module);
    auto Again = llvm::expectedToOptional(ir::deserialize(Bytes));
    assert(Again && ir::serialize(**Again) == Bytes);
  }
  if (auto Report = llvm::expectedToOptional(driver::decodeReport(Input))) {
    const std::string Bytes = driver::encodeReport(*Report);
    auto Again = llvm::expectedToOptional(driver::decodeReport(Bytes));
    assert(Again && driver::encodeReport(*Again) == Bytes);
  }
  return 0;
}
