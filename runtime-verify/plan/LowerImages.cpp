// Creates images and samplers, and moves pixels.

#include "runtime-verify/plan/Lowering.h"

#include <algorithm>
#include <bit>

namespace ocltidy::verify {
namespace {

/// That of four 32-bit channels.
constexpr uint64_t LargestPixel = 16;

uint64_t channelCount(cl_channel_order Order) {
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
  default:
    return 4;
  }
}

uint64_t pixelSize(const cl_image_format &Format) {
  const uint64_t Channels = channelCount(Format.image_channel_order);
  switch (Format.image_channel_data_type) {
  case CL_UNORM_SHORT_565:
  case CL_UNORM_SHORT_555:
    return 2;
  case CL_UNORM_INT_101010:
  case CL_UNORM_INT_101010_2:
    return 4;
  case CL_SNORM_INT8:
  case CL_UNORM_INT8:
  case CL_SIGNED_INT8:
  case CL_UNSIGNED_INT8:
    return Channels;
  case CL_SNORM_INT16:
  case CL_UNORM_INT16:
  case CL_SIGNED_INT16:
  case CL_UNSIGNED_INT16:
  case CL_HALF_FLOAT:
    return 2 * Channels;
  default:
    return 4 * Channels;
  }
}

template <typename T> Argument bytesOf(const T &Record) {
  const auto Bytes = std::bit_cast<std::array<char, sizeof(T)>>(Record);
  return Argument::bytes({Bytes.data(), Bytes.size()});
}

Argument describeImage(const std::array<uint64_t, 3> &Given, uint64_t RowPitch,
                       uint64_t SlicePitch) {
  uint64_t Type = CL_MEM_OBJECT_IMAGE1D;
  if (Given[2] != 0)
    Type = CL_MEM_OBJECT_IMAGE3D;
  else if (Given[1] != 0)
    Type = CL_MEM_OBJECT_IMAGE2D;
  // Word by word, since cl_image_desc has padding.
  static_assert(sizeof(cl_image_desc) == 9 * sizeof(uint64_t));
  return Argument::sizes(
      {Type, Given[0], Given[1], Given[2], 0, RowPitch, SlicePitch, 0, 0});
}

std::array<uint64_t, 3> inBytes(std::array<uint64_t, 3> Pixels,
                                const Object &Image) {
  Pixels[0] = saturatingMultiply(Pixels[0], Image.PixelSize);
  return Pixels;
}

} // namespace

void Lowering::image(Step &S) {
  const cl_image_format Format{
      static_cast<cl_uint>(S.number("order", CL_RGBA)),
      static_cast<cl_uint>(S.number("channel_type", CL_UNSIGNED_INT8))};
  const Triple Given{S.number("width"), S.number("height", 0),
                     S.number("depth", 0)};
  const uint64_t RowPitch = S.number("row_pitch", 0);
  const uint64_t SlicePitch = S.number("slice_pitch", 0);

  Object &Image = define(S.text("id"), Kind::Image);
  Image.Flags = S.flags();
  Image.Size = Image.PixelSize = pixelSize(Format);
  for (size_t Axis = 0; Axis < Given.size(); ++Axis) {
    Image.Extent[Axis] = std::max<uint64_t>(Given[Axis], 1);
    Image.Size = saturatingMultiply(Image.Size, Image.Extent[Axis]);
  }
  Image.Capacity = Image.Size;
  account(Image.Size);

  const uint64_t Reach =
      std::max({Image.Size,
                saturatingMultiply(RowPitch, Image.Extent[1] * Image.Extent[2]),
                saturatingMultiply(SlicePitch, Image.Extent[2])});
  call("clCreateImage",
       {Context, Image.Flags, bytesOf(Format),
        describeImage(Given, RowPitch, SlicePitch), hostPointer(S, Reach),
        Argument::status()},
       Image.Handle);
  if (!Image.Missing && !S.has("host")) {
    emit("clEnqueueFillImage",
         {SideQueue, Image.Handle, bytesOf(cl_uint4{}), asSizes({}),
          asSizes(Image.Extent), 0, Null, Null});
    emit("clFinish", {SideQueue});
  }
  holdSpares(Image);
}

void Lowering::sampler(Step &S) {
  Object &Sampler = define(S.text("id"), Kind::Sampler);
  call("clCreateSampler",
       {Context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST,
        Argument::status()},
       Sampler.Handle);
  holdSpares(Sampler);
}

void Lowering::transferImage(Step &S) {
  const Object &Image = find(S.text("memory"), {Kind::Image});
  const Triple Region = readRegion(S);
  const uint64_t RowPitch = S.number("row_pitch", 0);
  const uint64_t SlicePitch = S.number("slice_pitch", 0);
  const uint64_t Reach =
      reachOfBox({}, inBytes(Region, Image), RowPitch, SlicePitch);
  enqueue(S, Op == "read-image" ? "clEnqueueReadImage" : "clEnqueueWriteImage",
          {Image.Handle, blocking(S), asSizes(readOrigin(S, "origin")),
           asSizes(Region), RowPitch, SlicePitch, hostPointer(S, Reach)});
}

void Lowering::copyImage(Step &S) {
  enqueue(S, "clEnqueueCopyImage",
          {memObject(S, "src").Handle, memObject(S, "dst").Handle,
           asSizes(readOrigin(S, "src_origin")),
           asSizes(readOrigin(S, "dst_origin")), asSizes(readRegion(S))});
}

void Lowering::copyImageToBuffer(Step &S) {
  const Object &Image = memObject(S, "src");
  const uint64_t Offset = S.number("dst_offset", 0);
  const uint64_t Size = reachOfBox({}, inBytes(readRegion(S), Image), 0, 0);
  enqueue(S, "clEnqueueCopyImageToBuffer",
          {Image.Handle, bufferFor(S, "dst", Offset, Size),
           asSizes(readOrigin(S, "src_origin")), asSizes(readRegion(S)),
           Offset});
}

void Lowering::copyBufferToImage(Step &S) {
  const Object &Image = memObject(S, "dst");
  const uint64_t Offset = S.number("src_offset", 0);
  const uint64_t Size = reachOfBox({}, inBytes(readRegion(S), Image), 0, 0);
  enqueue(S, "clEnqueueCopyBufferToImage",
          {bufferFor(S, "src", Offset, Size), Image.Handle, Offset,
           asSizes(readOrigin(S, "dst_origin")), asSizes(readRegion(S))});
}

void Lowering::fillImage(Step &S) {
  const ElementType Type = S.type("type", ElementType::parse("uint").value());
  std::string Color = readPattern(S, Type, LargestPixel);
  while (Color.size() < LargestPixel)
    Color += Color;
  enqueue(S, "clEnqueueFillImage",
          {memObject(S, "memory").Handle, Argument::bytes(Color),
           asSizes(readOrigin(S, "origin")), asSizes(readRegion(S))});
}

void Lowering::mapImage(Step &S) {
  const Object &Image = find(S.text("memory"), {Kind::Image});
  const Triple Region = readRegion(S);
  Object &Mapping = define(S.text("id"), Kind::Mapping);
  // The driver picks the pitches, so only the first row has a known place.
  Mapping.Size = Mapping.Capacity = inBytes(Region, Image)[0];
  Mapping.Parent = Image.Handle;
  enqueue(S, "clEnqueueMapImage",
          {Image.Handle, blocking(S), S.flags(CL_MAP_READ | CL_MAP_WRITE),
           asSizes(readOrigin(S, "origin")), asSizes(Region),
           Argument::addressOf(Whole.addSlot("row_pitch")),
           Argument::addressOf(Whole.addSlot("slice_pitch"))},
          Mapping.Handle);
}

} // namespace ocltidy::verify
