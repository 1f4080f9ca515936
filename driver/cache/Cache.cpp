// An entry is one file: a format tag, a checksum, the inputs and the value.

#include "driver/cache/Cache.h"
#include "checks/ir/ByteStream.h"
#include "driver/cache/Digest.h"
#include "driver/support/AtomicFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

using namespace llvm;

namespace ocltidy::driver {

constexpr StringLiteral FormatTag = "opencl-tidy cache 1\n";

Cache::Cache(std::string Directory, std::string ToolIdentity)
    : Directory(std::move(Directory)), ToolIdentity(std::move(ToolIdentity)) {}

std::string Cache::pathOf(StringRef Key) const {
  // pruneCache touches only files with this prefix.
  return Directory + "/llvmcache-" +
         toHex(Digest(ToolIdentity + Key.str()).bytes(), /*LowerCase=*/true);
}

std::optional<std::string> Cache::find(StringRef Key, std::string *Inputs) {
  const auto Entry = MemoryBuffer::getFile(pathOf(Key), /*IsText=*/false,
                                           /*RequiresNullTerminator=*/false);
  if (!Entry)
    return std::nullopt;
  ir::ByteReader In((*Entry)->getBuffer());
  if (In.raw(FormatTag.size()) != FormatTag)
    return std::nullopt;
  const StringRef Checksum = In.raw(Digest::Size);
  if (Checksum != Digest(In.rest()).bytes())
    return std::nullopt;
  const StringRef Record = In.text();
  if (!Checker.unchanged(Record) || In.fault())
    return std::nullopt;
  if (Inputs)
    *Inputs = Record;
  return In.rest().str();
}

void Cache::store(StringRef Key, StringRef Inputs, StringRef Value) const {
  if (sys::fs::create_directories(Directory))
    return;
  ir::ByteWriter Body;
  Body.text(Inputs);
  Body.raw(Value);
  std::ignore = writeAtomically(
      pathOf(Key),
      (FormatTag + Digest(Body.bytes()).bytes() + Body.bytes()).str());
}

void Cache::prune() const {
  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::minutes(1);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = uint64_t{1} << 30;
  Policy.MaxSizeFiles = 50000;
  pruneCache(Directory, Policy);
}

} // namespace ocltidy::driver
