// Which bytes a command names.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SHADOW_RANGES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SHADOW_RANGES_H

#include "runtime-verify/layer/shadow/Signature.h"

namespace ocltidy::verify {

struct Range {
  uint64_t Begin = 0, End = 0;
};

/// One memory object of a command.
struct Touch {
  ObjectRef Memory;
  /// Empty for an image.
  Range Bytes;
  /// It surely writes some of the bytes; it may.
  bool Writes = false, MayWrite = false;
  /// It touches all of the bytes, and not only some. For an image: its first
  /// pixel.
  bool IsExact = false;
  /// For a launch.
  size_t Argument = 0;
};

/// For a transfer, a fill, a map, a launch or a sub-buffer. Needs the lock of
/// \p Known.
std::vector<Touch> findTouches(const Call &C, Objects &Known);

/// The bytes from a transfer's host pointer to the end of what it moves; 0 if
/// unknown.
uint64_t hostReach(const Call &C);

} // namespace ocltidy::verify

#endif
