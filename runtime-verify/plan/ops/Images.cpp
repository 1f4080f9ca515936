// Creates images and samplers, and moves pixels.

#include "runtime-verify/plan/ops/Images.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/Box.h"
#include "runtime-verify/plan/ImageShape.h"
#include "runtime-verify/plan/Pattern.h"
#include "runtime-verify/plan/ops/Buffers.h"

#include <bit>

namespace ocltidy::verify {
namespace {

/// That of four 32-bit channels.
constexpr uint64_t LargestPixel = 16;

template <typename T> Argument bytesOf(const T &Record) {
  const auto Bytes = std::bit_cast<std::array<char, sizeof(T)>>(Record);
  return Argument::bytes({Bytes.data(), Bytes.size()});
}

void fillWithZeros(RunState &Run, const Object &Image) {
  for (uint64_t Level = 0; Level < Image.Shape.MipLevels; ++Level)
    Run.Calls.emit("clEnqueueFillImage",
                   {Run.Queue.side(), Image.Handle, bytesOf(cl_uint4{}),
                    Image.Shape.originOf(Level),
                    asSizes(Image.Shape.extent(Level)), 0, Null, Null});
  Run.Calls.emit("clFinish", {Run.Queue.side()});
}

} // namespace

void lowerImage(RunState &Run, Step &S) {
  const ImageShape Shape = ImageShape::read(S);
  if (Shape.isMipmapped())
    Run.Shared.requireMipmaps();

  Object &Image = Run.Objects.define(S.text("id"), Object::Kind::Image);
  Image.Flags = S.flags();
  Image.Shape = Shape;
  Image.Size = Image.Capacity = Shape.bytesIn(Shape.extent());
  uint64_t AllLevels = 0;
  for (uint64_t Level = 0; Level < Shape.MipLevels; ++Level)
    AllLevels = saturatingAdd(AllLevels, Shape.bytesIn(Shape.extent(Level)));
  Run.Calls.account(AllLevels);

  Run.Calls.call("clCreateImage",
                 {Run.Queue.context(), Image.Flags, bytesOf(Shape.Format),
                  Shape.descriptor(),
                  Run.Host.pointer(S, Shape.reachOfCreation()),
                  Argument::status()},
                 Image.Handle);
  if (!Image.Missing && !S.has("host"))
    fillWithZeros(Run, Image);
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
      Image.Shape.reachOfTransfer(Region, RowPitch, SlicePitch);
  Run.Queue.enqueue(
      S,
      S.text("op") == "read-image" ? "clEnqueueReadImage"
                                   : "clEnqueueWriteImage",
      {Image.Handle, Run.Queue.blocking(S),
       readImageOrigin(S, "origin", Image.Shape), asSizes(Region),
       Image.Shape.portableRowPitch(Region[0], RowPitch, SlicePitch),
       SlicePitch, Run.Host.pointer(S, Reach)});
}

void lowerCopyImage(RunState &Run, Step &S) {
  const Object &From = Run.Objects.memObject(S, "src");
  const Object &To = Run.Objects.memObject(S, "dst");
  Run.Queue.enqueue(
      S, "clEnqueueCopyImage",
      {From.Handle, To.Handle, readImageOrigin(S, "src_origin", From.Shape),
       readImageOrigin(S, "dst_origin", To.Shape), asSizes(readRegion(S))});
}

void lowerCopyImageToBuffer(RunState &Run, Step &S) {
  const Object &Image = Run.Objects.memObject(S, "src");
  const uint64_t Offset = S.number("dst_offset", 0);
  const uint64_t Size = Image.Shape.reachOfTransfer(readRegion(S), 0, 0);
  Run.Queue.enqueue(S, "clEnqueueCopyImageToBuffer",
                    {Image.Handle, bufferFor(Run, S, "dst", Offset, Size),
                     readImageOrigin(S, "src_origin", Image.Shape),
                     asSizes(readRegion(S)), Offset});
}

void lowerCopyBufferToImage(RunState &Run, Step &S) {
  const Object &Image = Run.Objects.memObject(S, "dst");
  const uint64_t Offset = S.number("src_offset", 0);
  const uint64_t Size = Image.Shape.reachOfTransfer(readRegion(S), 0, 0);
  Run.Queue.enqueue(S, "clEnqueueCopyBufferToImage",
                    {bufferFor(Run, S, "src", Offset, Size), Image.Handle,
                     Offset, readImageOrigin(S, "dst_origin", Image.Shape),
                     asSizes(readRegion(S))});
}

void lowerFillImage(RunState &Run, Step &S) {
  const ElementType Type = S.type("type", ElementType::parse("uint").value());
  std::string Color = readPattern(S, Type, LargestPixel);
  while (Color.size() < LargestPixel)
    Color += Color;
  const Object &Image = Run.Objects.memObject(S, "memory");
  Run.Queue.enqueue(S, "clEnqueueFillImage",
                    {Image.Handle, Argument::bytes(Color),
                     readImageOrigin(S, "origin", Image.Shape),
                     asSizes(readRegion(S))});
}

void lowerMapImage(RunState &Run, Step &S) {
  const Object &Image = Run.Objects.find(S, "memory", {Object::Kind::Image});
  const Triple Region = readRegion(S);
  Object &Mapping = Run.Objects.define(S.text("id"), Object::Kind::Mapping);
  // The driver picks the pitches, so only the first row has a known place.
  Mapping.Size = Mapping.Capacity = Image.Shape.bytesIn({Region[0], 1, 1});
  Mapping.Parent = Image.Handle;
  Run.Queue.enqueue(S, "clEnqueueMapImage",
                    {Image.Handle, Run.Queue.blocking(S),
                     S.flags(CL_MAP_READ | CL_MAP_WRITE),
                     readImageOrigin(S, "origin", Image.Shape), asSizes(Region),
                     Argument::addressOf(Run.Calls.addSlot("row_pitch")),
                     Argument::addressOf(Run.Calls.addSlot("slice_pitch"))},
                    Mapping.Handle);
}

} // namespace ocltidy::verify
