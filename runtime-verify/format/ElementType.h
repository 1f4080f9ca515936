// OpenCL C's scalar and vector types, to and from the bytes in memory.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_ELEMENTTYPE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_ELEMENTTYPE_H

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>

namespace ocltidy::verify {

/// A number as a witness spells it. A double would lose bits of a ulong.
using Literal = std::variant<uint64_t, int64_t, double>;

struct ElementType {
  enum class Kind : uint8_t { Signed, Unsigned, Floating };

  std::string_view Scalar = "uchar";
  Kind Class = Kind::Unsigned;
  unsigned ScalarSize = 1;
  unsigned Lanes = 1;

  static std::optional<ElementType> parse(std::string_view Name);

  std::string name() const;
  /// A 3-vector takes the room of four scalars.
  unsigned size() const { return ScalarSize * (Lanes == 3 ? 4 : Lanes); }
  /// The bytes of one scalar, converted as C would.
  std::string encode(const Literal &Value) const;
  /// Element \p Index of \p Bytes for people: `31` or `(1, 2, 3)`.
  std::string format(std::string_view Bytes, uint64_t Index) const;

  bool operator==(const ElementType &) const = default;
};

} // namespace ocltidy::verify

#endif
