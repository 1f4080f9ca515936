// What an image's channel order and channel type mean.

#ifndef OPENCL_TIDY_SPEC_IMAGEFORMATS_H
#define OPENCL_TIDY_SPEC_IMAGEFORMATS_H

#include "spec/OpenCL.h"
#include <cstdint>

namespace ocltidy::spec {

/// The channels that a pixel has room for; 0 for an order that is not known.
constexpr unsigned channelCount(int64_t Order) {
  switch (Order) {
  case CL_R:
  case CL_A:
  case CL_INTENSITY:
  case CL_LUMINANCE:
  case CL_DEPTH:
    return 1;
  case CL_RG:
  case CL_RA:
  case CL_Rx:
    return 2;
  case CL_RGB:
  case CL_RGx:
  case CL_sRGB:
    return 3;
  case CL_RGBA:
  case CL_BGRA:
  case CL_ARGB:
  case CL_ABGR:
  case CL_RGBx:
  case CL_sRGBx:
  case CL_sRGBA:
  case CL_sBGRA:
    return 4;
  default:
    return 0;
  }
}

/// What a kernel reads and writes a channel as.
enum class ChannelClass : uint8_t { Unknown, Real, Signed, Unsigned };

struct ChannelType {
  int64_t Value = 0;
  const char *Name = "";
  ChannelClass Class = ChannelClass::Unknown;
  /// Of one channel or, if IsPacked, of all.
  unsigned Bytes = 0;
  bool IsPacked = false;
};

#define TYPE(Name, Class, ...) {Name, #Name, ChannelClass::Class, __VA_ARGS__}
inline constexpr ChannelType ChannelTypes[] = {
    TYPE(CL_SNORM_INT8, Real, 1),
    TYPE(CL_SNORM_INT16, Real, 2),
    TYPE(CL_UNORM_INT8, Real, 1),
    TYPE(CL_UNORM_INT16, Real, 2),
    TYPE(CL_UNORM_SHORT_565, Real, 2, true),
    TYPE(CL_UNORM_SHORT_555, Real, 2, true),
    TYPE(CL_UNORM_INT_101010, Real, 4, true),
    TYPE(CL_UNORM_INT_101010_2, Real, 4, true),
    TYPE(CL_SIGNED_INT8, Signed, 1),
    TYPE(CL_SIGNED_INT16, Signed, 2),
    TYPE(CL_SIGNED_INT32, Signed, 4),
    TYPE(CL_UNSIGNED_INT8, Unsigned, 1),
    TYPE(CL_UNSIGNED_INT16, Unsigned, 2),
    TYPE(CL_UNSIGNED_INT32, Unsigned, 4),
    TYPE(CL_HALF_FLOAT, Real, 2),
    TYPE(CL_FLOAT, Real, 4)};
#undef TYPE

/// Of class Unknown for a type that is not known.
constexpr ChannelType channelType(int64_t Value) {
  for (const ChannelType &Type : ChannelTypes)
    if (Type.Value == Value)
      return Type;
  return {};
}

/// The bytes of one pixel; 0 for a format that is not known.
constexpr unsigned pixelSize(int64_t Order, int64_t Type) {
  const ChannelType Channel = channelType(Type);
  return Channel.Bytes * (Channel.IsPacked ? 1 : channelCount(Order));
}

} // namespace ocltidy::spec

#endif
