// Creates images and samplers, and moves pixels.

#include "runtime-verify/plan/ops/Images.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Box.h"
#include "runtime-verify/plan/Pattern.h"
#include "runtime-verify/plan/ops/Buffers.h"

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

Argument describeImage(const Triple &Given, uint64_t RowPitch,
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

Triple inBytes(Triple Pixels, const Object &Image) {
  Pixels[0] = saturatingMultiply(Pixels[0], Image.PixelSize);
  return Pixels;
}

} // namespace

void lowerImage(RunState &Run, Step &S) {
  const cl_image_format Format{
      static_cast<cl_uint>(S.number("order", CL_RGBA)),
      static_cast<cl_uint>(S.number("channel_type", CL_UNSIGNED_INT8))};
  const Triple Given{S.number("width"), S.number("height", 0),
                     S.number("depth", 0)};
  const uint64_t RowPitch = S.number("row_pitch", 0);
  const uint64_t SlicePitch = S.number("slice_pitch", 0);

  Object &Image = Run.Objects.define(S.text("id"), Object::Kind::Image);
  Image.Flags = S.flags();
  Image.Size = Image.PixelSize = pixelSize(Format);
  for (size_t Axis = 0; Axis < Given.size(); ++Axis) {
    Image.Extent[Axis] = std::max<uint64_t>(Given[Axis], 1);
    Image.Size = saturatingMultiply(Image.Size, Image.Extent[Axis]);
  }
  Image.Capacity = Image.Size;
  Run.Calls.account(Image.Size);

  const uint64_t Reach =
      std::max({Image.Size,
                saturatingMultiply(RowPitch, Image.Extent[1] * Image.Extent[2]),
                saturatingMultiply(SlicePitch, Image.Extent[2])});
  Run.Calls.call("clCreateImage",
                 {Run.Queue.context(), Image.Flags, bytesOf(Format),
                  describeImage(Given, RowPitch, SlicePitch),
                  Run.Host.pointer(S, Reach), Argument::status()},
                 Image.Handle);
  if (!Image.Missing && !S.has("host")) {
    Run.Calls.emit("clEnqueueFillImage",
                   {Run.Queue.side(), Image.Handle, bytesOf(cl_uint4{}),
                    asSizes({}), asSizes(Image.Extent), 0, Null, Null});
    Run.Calls.emit("clFinish", {Run.Queue.side()});
  }
  Run.Spares.hold(Image);
}

void lowerSampler(RunState &Run, Step &S) {
  Object &Sampler = Run.Objects.define(S.text("id"), Object::Kind::Sampler);
  Run.Calls.call("clCreateSampler",
                 {Run.Queue.context(), CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE,
                  CL_FILTER_NEAREST, Argument::status()},
                 Sampler.Handle);
  Run.Spares.hold(Sampler);
}

void lowerTransferImage(RunState &Run, Step &S) {
  const Object &Image = Run.Objects.find(S, "memory", {Object::Kind::Image});
  const Triple Region = readRegion(S);
  const uint64_t RowPitch = S.number("row_pitch", 0);
  const uint64_t SlicePitch = S.number("slice_pitch", 0);
  const uint64_t Reach =
      reachOfBox({}, inBytes(Region, Image), RowPitch, SlicePitch);
  Run.Queue.enqueue(S,
                    S.text("op") == "read-image" ? "clEnqueueReadImage"
                                                 : "clEnqueueWriteImage",
                    {Image.Handle, Run.Queue.blocking(S),
                     asSizes(readOrigin(S, "origin")), asSizes(Region),
                     RowPitch, SlicePitch, Run.Host.pointer(S, Reach)});
}

void lowerCopyImage(RunState &Run, Step &S) {
  Run.Queue.enqueue(S, "clEnqueueCopyImage",
                    {Run.Objects.memObject(S, "src").Handle,
                     Run.Objects.memObject(S, "dst").Handle,
                     asSizes(readOrigin(S, "src_origin")),
                     asSizes(readOrigin(S, "dst_origin")),
                     asSizes(readRegion(S))});
}

void lowerCopyImageToBuffer(RunState &Run, Step &S) {
  const Object &Image = Run.Objects.memObject(S, "src");
  const uint64_t Offset = S.number("dst_offset", 0);
  const uint64_t Size = reachOfBox({}, inBytes(readRegion(S), Image), 0, 0);
  Run.Queue.enqueue(S, "clEnqueueCopyImageToBuffer",
                    {Image.Handle, bufferFor(Run, S, "dst", Offset, Size),
                     asSizes(readOrigin(S, "src_origin")),
                     asSizes(readRegion(S)), Offset});
}

void lowerCopyBufferToImage(RunState &Run, Step &S) {
  const Object &Image = Run.Objects.memObject(S, "dst");
  const uint64_t Offset = S.number("src_offset", 0);
  const uint64_t Size = reachOfBox({}, inBytes(readRegion(S), Image), 0, 0);
  Run.Queue.enqueue(S, "clEnqueueCopyBufferToImage",
                    {bufferFor(Run, S, "src", Offset, Size), Image.Handle,
                     Offset, asSizes(readOrigin(S, "dst_origin")),
                     asSizes(readRegion(S))});
}

void lowerFillImage(RunState &Run, Step &S) {
  const ElementType Type = S.type("type", ElementType::parse("uint").value());
  std::string Color = readPattern(S, Type, LargestPixel);
  while (Color.size() < LargestPixel)
    Color += Color;
  Run.Queue.enqueue(S, "clEnqueueFillImage",
                    {Run.Objects.memObject(S, "memory").Handle,
                     Argument::bytes(Color), asSizes(readOrigin(S, "origin")),
                     asSizes(readRegion(S))});
}

void lowerMapImage(RunState &Run, Step &S) {
  const Object &Image = Run.Objects.find(S, "memory", {Object::Kind::Image});
  const Triple Region = readRegion(S);
  Object &Mapping = Run.Objects.define(S.text("id"), Object::Kind::Mapping);
  // The driver picks the pitches, so only the first row has a known place.
  Mapping.Size = Mapping.Capacity = inBytes(Region, Image)[0];
  Mapping.Parent = Image.Handle;
  Run.Queue.enqueue(S, "clEnqueueMapImage",
                    {Image.Handle, Run.Queue.blocking(S),
                     S.flags(CL_MAP_READ | CL_MAP_WRITE),
                     asSizes(readOrigin(S, "origin")), asSizes(Region),
                     Argument::addressOf(Run.Calls.addSlot("row_pitch")),
                     Argument::addressOf(Run.Calls.addSlot("slice_pitch"))},
                    Mapping.Handle);
}

} // namespace ocltidy::verify
