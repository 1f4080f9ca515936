// An access to the guard on one side of a buffer.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_STRAY_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_GUARDS_STRAY_H

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

namespace ocltidy::verify {

constexpr char GuardByte = '\xA5';

struct Stray {
  enum Kind : uint8_t { None, Read, Write };

  Kind Access = None;
  /// From the start of the buffer, so negative before it.
  int64_t Byte = 0;

  /// The first changed byte of \p Guard, which starts at byte \p Start.
  static Stray in(std::span<const char> Guard, int64_t Start) {
    const auto Changed =
        std::ranges::find_if(Guard, [](char C) { return C != GuardByte; });
    return Changed == Guard.end()
               ? Stray()
               : Stray{Write, Start + (Changed - Guard.begin())};
  }
};

/// Before and after the buffer.
using Strays = std::array<Stray, 2>;

} // namespace ocltidy::verify

#endif
