#include "runtime-verify/layer/shadow/Ranges.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>

namespace ocltidy::verify {
namespace {

/// The parameters that place a command in one of its memory objects.
struct Side {
  std::string_view Memory, Offset, Origin, RowPitch, SlicePitch;
};

} // namespace

static constexpr std::array Sides{Side{"buffer", "offset", "buffer_origin",
                                       "buffer_row_pitch",
                                       "buffer_slice_pitch"},
                                  Side{"src_buffer", "src_offset", "src_origin",
                                       "src_row_pitch", "src_slice_pitch"},
                                  Side{"dst_buffer", "dst_offset", "dst_origin",
                                       "dst_row_pitch", "dst_slice_pitch"},
                                  Side{"image", "", "origin"},
                                  Side{"src_image", "", "src_origin"},
                                  Side{"dst_image", "", "dst_origin"}};
static constexpr std::array<size_t, 3> NoOrigin{};

/// From the first byte of a box to its last, with rows of \p Width bytes.
static Range spanOf(const size_t *Origin, uint64_t Width, const size_t *Region,
                    uint64_t Row, uint64_t Slice) {
  if (!Origin || Width == 0 || Region[1] == 0 || Region[2] == 0)
    return {};
  Row = Row ? Row : Width;
  Slice = Slice ? Slice : saturatingMultiply(Row, Region[1]);
  const auto At = [&](uint64_t X, uint64_t Y, uint64_t Z) {
    return saturatingAdd(
        saturatingAdd(saturatingMultiply(Z, Slice), saturatingMultiply(Y, Row)),
        X);
  };
  const uint64_t Begin = At(Origin[0], Origin[1], Origin[2]);
  return {Begin, saturatingAdd(Begin, At(Width, Region[1] - 1, Region[2] - 1))};
}

static Touch touchOf(const Call &C, const Side &S, ObjectRef Memory) {
  const Operation Does = C.Callee.Does;
  const auto *Region = C.get<const size_t *>("region");
  const auto *Origin = C.get<const size_t *>(S.Origin);
  Touch Found{std::move(Memory)};
  Found.Writes = Does == Operation::Write || Does == Operation::Fill ||
                 S.Memory.starts_with("dst");
  Found.MayWrite = Found.Writes || (C.get("map_flags") & ~CL_MAP_READ);
  if (S.Offset.empty()) {
    Found.IsExact =
        Origin && std::ranges::equal(std::span(Origin, 3), NoOrigin);
  } else if (const auto *Part =
                 C.get<const cl_buffer_region *>("buffer_create_info")) {
    Found.Bytes = {Part->origin, saturatingAdd(Part->origin, Part->size)};
  } else if (!Region) {
    Found.Bytes = {C.get(S.Offset),
                   saturatingAdd(C.get(S.Offset), C.get("size"))};
    Found.IsExact = true;
  } else if (C.has(S.Offset)) {
    // At least a byte for each pixel of the image on the other side.
    Found.Bytes = {
        C.get(S.Offset),
        saturatingAdd(C.get(S.Offset),
                      spanOf(NoOrigin.data(), Region[0], Region, 0, 0).End)};
    Found.IsExact = true;
  } else {
    Found.Bytes = spanOf(Origin, Region[0], Region, C.get(S.RowPitch),
                         C.get(S.SlicePitch));
  }
  return Found;
}

static std::vector<Touch> findKernelTouches(const Call &C,
                                            const KernelFacts &Kernel) {
  uint64_t Items = 1;
  if (const auto *Global = C.get<const size_t *>("global_work_size"))
    for (const size_t Side : std::span(Global, C.dimensions()))
      Items = saturatingMultiply(Items, Side);
  const auto *Offset = C.get<const size_t *>("global_work_offset");
  const bool StartsAtZero =
      !Offset || std::ranges::equal(std::span(Offset, C.dimensions()),
                                    std::span(NoOrigin).first(C.dimensions()));
  std::vector<Touch> Found;
  for (size_t Index = 0; Index < Kernel.Arguments.size(); ++Index) {
    const ObjectRef &Given = Kernel.Arguments[Index].Memory;
    if (!Given)
      continue;
    const MemoryFacts &Memory = *factsOf<MemoryFacts>(Given);
    const KernelParameter &Param = Kernel.Declared->Parameters[Index];
    // With a work-item for each element, a kernel is taken to use them all.
    Found.push_back(
        {Given,
         {0, Memory.Size},
         Param.IsWritten,
         Param.MayBeWritten,
         StartsAtZero && saturatingMultiply(Items, Param.Size) >= Memory.Size,
         Index});
  }
  return Found;
}

std::vector<Touch> findTouches(const Call &C, Objects &Known) {
  const Operation Does = C.Callee.Does;
  if (Does == Operation::Launch) {
    const ObjectRef Kernel = Known.find(C, "kernel");
    const auto *Facts = factsOf<KernelFacts>(Kernel);
    return Facts ? findKernelTouches(C, *Facts) : std::vector<Touch>();
  }
  std::vector<Touch> Found;
  if ((Does >= Operation::Read && Does <= Operation::Map) ||
      Does == Operation::CreateSubBuffer)
    for (const Side &S : Sides)
      if (ObjectRef Memory = Known.find(C, S.Memory);
          factsOf<MemoryFacts>(Memory))
        Found.push_back(touchOf(C, S, std::move(Memory)));
  return Found;
}

uint64_t hostReach(const Call &C) {
  const auto *Region = C.get<const size_t *>("region");
  if (!C.has("region"))
    return C.get("size");
  if (!Region)
    return 0;
  if (!C.has("image"))
    return spanOf(C.get<const size_t *>("host_origin"), Region[0], Region,
                  C.get("host_row_pitch"), C.get("host_slice_pitch"))
        .End;
  const auto Pixel = ask<size_t>(C.Driver.clGetImageInfo,
                                 C.get<cl_mem>("image"), CL_IMAGE_ELEMENT_SIZE);
  return spanOf(NoOrigin.data(), saturatingMultiply(Region[0], Pixel), Region,
                C.get("row_pitch") | C.get("input_row_pitch"),
                C.get("slice_pitch") | C.get("input_slice_pitch"))
      .End;
}

} // namespace ocltidy::verify
