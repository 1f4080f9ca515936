// Converts between numbers and the bytes of OpenCL C's types.

#include "runtime-verify/format/ElementType.h"

#include "runtime-verify/format/Limits.h"

#include <CL/cl_half.h>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>

namespace ocltidy::verify {
namespace {

static_assert(std::endian::native == std::endian::little,
              "a scalar is taken to be the first bytes of a wider integer");

using Kind = ElementType::Kind;

constexpr std::array<ElementType, 11> Scalars{{{"char", Kind::Signed, 1},
                                               {"uchar", Kind::Unsigned, 1},
                                               {"short", Kind::Signed, 2},
                                               {"ushort", Kind::Unsigned, 2},
                                               {"int", Kind::Signed, 4},
                                               {"uint", Kind::Unsigned, 4},
                                               {"long", Kind::Signed, 8},
                                               {"ulong", Kind::Unsigned, 8},
                                               {"half", Kind::Floating, 2},
                                               {"float", Kind::Floating, 4},
                                               {"double", Kind::Floating, 8}}};

uint64_t integerBits(const Literal &Value) {
  if (const double *Real = std::get_if<double>(&Value)) {
    if (std::abs(*Real) >= 0x1p63)
      throw InputError("a number is too large for an integer type");
    return static_cast<uint64_t>(static_cast<int64_t>(*Real));
  }
  return std::visit([](auto N) { return static_cast<uint64_t>(N); }, Value);
}

uint64_t floatingBits(const Literal &Value, unsigned Size) {
  const double Real =
      std::visit([](auto N) { return static_cast<double>(N); }, Value);
  if (Size == sizeof(double))
    return std::bit_cast<uint64_t>(Real);
  if (Size == sizeof(float))
    return std::bit_cast<uint32_t>(static_cast<float>(Real));
  return cl_half_from_double(Real, CL_HALF_RTE);
}

/// The fewest digits that tell \p Value from its neighbours.
template <typename Real> std::string shortest(Real Value) {
  std::array<char, 32> Text{};
  char *Begin = Text.data();
  return {Begin, std::to_chars(Begin, Begin + Text.size(), Value).ptr};
}

std::string formatScalar(const ElementType &Type, const char *Bytes) {
  uint64_t Bits = 0;
  std::memcpy(&Bits, Bytes, Type.ScalarSize);
  if (Type.Class == Kind::Unsigned)
    return std::to_string(Bits);
  if (Type.Class == Kind::Signed) {
    const unsigned Unused = 64 - (8 * Type.ScalarSize);
    return std::to_string(static_cast<int64_t>(Bits << Unused) >> Unused);
  }
  if (Type.ScalarSize == sizeof(double))
    return shortest(std::bit_cast<double>(Bits));
  if (Type.ScalarSize == sizeof(float))
    return shortest(std::bit_cast<float>(static_cast<uint32_t>(Bits)));
  return shortest(cl_half_to_float(static_cast<cl_half>(Bits)));
}

} // namespace

std::optional<ElementType> ElementType::parse(std::string_view Name) {
  for (ElementType Type : Scalars)
    for (const unsigned Lanes : {1, 2, 3, 4, 8, 16}) {
      Type.Lanes = Lanes;
      if (Name.starts_with(Type.Scalar) && Type.name() == Name)
        return Type;
    }
  return std::nullopt;
}

std::string ElementType::name() const {
  return std::string(Scalar) + (Lanes == 1 ? "" : std::to_string(Lanes));
}

std::string ElementType::encode(const Literal &Value) const {
  const uint64_t Bits = Class == Kind::Floating
                            ? floatingBits(Value, ScalarSize)
                            : integerBits(Value);
  return {std::bit_cast<std::array<char, 8>>(Bits).data(), ScalarSize};
}

std::string ElementType::format(std::string_view Bytes, uint64_t Index) const {
  const char *Element = Bytes.data() + (Index * size());
  std::string Text = formatScalar(*this, Element);
  for (size_t Lane = 1; Lane < Lanes; ++Lane)
    Text += ", " + formatScalar(*this, Element + (Lane * ScalarSize));
  return Lanes == 1 ? Text : "(" + Text + ")";
}

} // namespace ocltidy::verify
