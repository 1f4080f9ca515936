// A 128-bit hash that stands for some content.

#ifndef OPENCL_TIDY_DRIVER_CACHE_DIGEST_H
#define OPENCL_TIDY_DRIVER_CACHE_DIGEST_H

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/xxhash.h"
#include <array>

namespace ocltidy::driver {

class Digest {
public:
  static constexpr size_t Size = 16;

  Digest() = default;
  explicit Digest(llvm::StringRef Content) {
    const llvm::XXH128_hash_t Hash =
        llvm::xxh3_128bits(llvm::arrayRefFromStringRef(Content));
    llvm::support::endian::write64le(Bytes.data(), Hash.low64);
    llvm::support::endian::write64le(Bytes.data() + Size / 2, Hash.high64);
  }

  llvm::StringRef bytes() const { return {Bytes.data(), Size}; }

private:
  std::array<char, Size> Bytes{};
};

} // namespace ocltidy::driver

#endif
