// Lets an image's type decide what its sides, pitches and origins mean.

#include "runtime-verify/plan/ImageShape.h"

#include "runtime-verify/format/Limits.h"
#include "spec/ImageFormats.h"

#include <algorithm>
#include <cassert>

namespace ocltidy::verify {
namespace {

/// What a format that is not known gets room for.
constexpr uint64_t LargestPixel = 16;

/// Three coordinates and a mip level.
constexpr size_t MipmapOriginLength = 4;

/// How many coordinates address a pixel, the layer included.
size_t coordinateCount(cl_mem_object_type Type) {
  switch (Type) {
  case CL_MEM_OBJECT_IMAGE1D:
    return 1;
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
  case CL_MEM_OBJECT_IMAGE2D:
    return 2;
  default:
    assert((Type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
            Type == CL_MEM_OBJECT_IMAGE3D) &&
           "not a type that is replayed");
    return 3;
  }
}

bool isArray(cl_mem_object_type Type) {
  return Type == CL_MEM_OBJECT_IMAGE1D_ARRAY ||
         Type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

cl_mem_object_type impliedType(const Triple &Sides) {
  if (Sides[2] != 0)
    return CL_MEM_OBJECT_IMAGE3D;
  return Sides[1] != 0 ? CL_MEM_OBJECT_IMAGE2D : CL_MEM_OBJECT_IMAGE1D;
}

cl_mem_object_type readType(Step &S, bool IsMipmapped) {
  switch (const uint64_t Type = S.number("image_type")) {
  case CL_MEM_OBJECT_IMAGE1D_BUFFER:
    // As a plain 1D image it would be accepted, which no 1D image buffer is.
    if (IsMipmapped)
      throw InputError("a 1D image buffer cannot have mip levels");
    return CL_MEM_OBJECT_IMAGE1D;
  case CL_MEM_OBJECT_IMAGE1D:
  case CL_MEM_OBJECT_IMAGE1D_ARRAY:
  case CL_MEM_OBJECT_IMAGE2D:
  case CL_MEM_OBJECT_IMAGE2D_ARRAY:
  case CL_MEM_OBJECT_IMAGE3D:
    return static_cast<cl_mem_object_type>(Type);
  default:
    throw InputError("unknown image type " + std::to_string(Type));
  }
}

} // namespace

ImageShape ImageShape::read(Step &S) {
  ImageShape Shape;
  Shape.Format = {
      static_cast<cl_uint>(S.number("order", CL_RGBA)),
      static_cast<cl_uint>(S.number("channel_type", CL_UNSIGNED_INT8))};
  Shape.PixelSize = spec::pixelSize(Shape.Format.image_channel_order,
                                    Shape.Format.image_channel_data_type);
  if (Shape.PixelSize == 0)
    Shape.PixelSize = LargestPixel;
  Shape.Sides = {S.number("width"), S.number("height", 0),
                 S.number("depth", 0)};
  Shape.RowPitch = S.number("row_pitch", 0);
  Shape.SlicePitch = S.number("slice_pitch", 0);
  if (!S.has("image_type")) {
    Shape.Type = impliedType(Shape.Sides);
    Shape.TypeIsImplied = true;
    return Shape;
  }

  Shape.MipLevels = std::max<uint64_t>(S.number("mip_levels", 0), 1);
  checkLimit(Shape.MipLevels, limits::MipLevels, "mip levels");
  Shape.Type = readType(S, Shape.isMipmapped());
  const size_t Count = coordinateCount(Shape.Type);
  const uint64_t Layers = S.number("array_size", 0);
  if (isArray(Shape.Type))
    Shape.Sides[Count - 1] = Layers;
  std::fill(Shape.Sides.begin() + Count, Shape.Sides.end(), 0);
  return Shape;
}

Argument ImageShape::descriptor() const {
  Triple Pixels = Sides;
  uint64_t Layers = 0;
  if (isArray(Type))
    std::swap(Layers, Pixels[coordinateCount(Type) - 1]);
  // Creation also wants whole pixels in a row, and whole rows in a slice.
  const uint64_t Row = RowPitch != 0 ? RowPitch : bytesIn({Sides[0], 1, 1});
  const bool Divides =
      Row != 0 && Row % PixelSize == 0 && SlicePitch % Row == 0;
  const uint64_t PassedRow =
      Divides ? portableRowPitch(Sides[0], RowPitch, SlicePitch) : RowPitch;
  // One level is spelled 0, the only count that every device takes.
  const uint64_t Levels = isMipmapped() ? MipLevels : 0;
  // Word by word, since cl_image_desc has padding.
  static_assert(sizeof(cl_image_desc) == 9 * sizeof(uint64_t));
  return Argument::sizes({Type, Pixels[0], Pixels[1], Pixels[2], Layers,
                          PassedRow, SlicePitch, Levels, 0});
}

Argument ImageShape::originOf(uint64_t Level) const {
  assert(Level < MipLevels && "the image has no such level");
  if (!isMipmapped())
    return asSizes({});
  std::vector<uint64_t> Origin(MipmapOriginLength);
  Origin[coordinateCount(Type)] = Level;
  return Argument::sizes(std::move(Origin));
}

Triple ImageShape::extent(uint64_t Level) const {
  assert(Level < MipLevels && "the image has no such level");
  // Each level halves the sides, and keeps all layers.
  const size_t Halved = coordinateCount(Type) - (isArray(Type) ? 1 : 0);
  Triple Extent;
  for (size_t Axis = 0; Axis < Extent.size(); ++Axis)
    Extent[Axis] =
        std::max<uint64_t>(Sides[Axis] >> (Axis < Halved ? Level : 0), 1);
  return Extent;
}

uint64_t ImageShape::bytesIn(const Triple &Region) const {
  uint64_t Bytes = PixelSize;
  for (const uint64_t Side : Region)
    Bytes = saturatingMultiply(Bytes, Side);
  return Bytes;
}

uint64_t ImageShape::portableRowPitch(uint64_t Width, uint64_t HostRowPitch,
                                      uint64_t HostSlicePitch) const {
  const uint64_t RowBytes = bytesIn({Width, 1, 1});
  const uint64_t Row = HostRowPitch != 0 ? HostRowPitch : RowBytes;
  // Pitches that the driver should refuse must reach it as they are.
  if (Type != CL_MEM_OBJECT_IMAGE1D_ARRAY || Row < RowBytes ||
      HostSlicePitch < Row)
    return HostRowPitch;
  return HostSlicePitch;
}

uint64_t ImageShape::reachOfCreation() const {
  const Triple Extent = extent();
  const uint64_t Rows = saturatingMultiply(Extent[1], Extent[2]);
  uint64_t Slices = 0;
  if (Type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
    Slices = Extent[1];
  else if (TypeIsImplied || coordinateCount(Type) == 3)
    Slices = Extent[2];
  // Unlike a transfer, it owns the padding after the last row and slice too.
  return std::max({bytesIn(Extent), saturatingMultiply(RowPitch, Rows),
                   saturatingMultiply(SlicePitch, Slices)});
}

uint64_t ImageShape::reachOfTransfer(Triple Region, uint64_t HostRowPitch,
                                     uint64_t HostSlicePitch) const {
  Region[0] = saturatingMultiply(Region[0], PixelSize);
  const uint64_t ByRows = reachOfBox({}, Region, HostRowPitch, HostSlicePitch);
  if (Type != CL_MEM_OBJECT_IMAGE1D_ARRAY)
    return ByRows;
  // Its layers lie a slice pitch apart. A driver that lets one below the row
  // pitch through may step by either.
  return std::max(ByRows, reachOfBox({}, Region, HostSlicePitch, 0));
}

Argument readImageOrigin(Step &S, Step::Key Key, const ImageShape &Shape) {
  if (!Shape.isMipmapped())
    return asSizes(readOrigin(S, Key));
  // The driver may read a level from the fourth number, given or not.
  std::vector<uint64_t> Origin = S.numbers(Key);
  if (Origin.size() > MipmapOriginLength)
    throw InputError(inQuotes(Key) + " has more than four numbers");
  Origin.resize(MipmapOriginLength);
  return Argument::sizes(std::move(Origin));
}

} // namespace ocltidy::verify
