// Creates padded buffers, and stands between them and the program.

#include "runtime-verify/layer/Padding.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>
#include <cstring>

namespace ocltidy::verify {
namespace {

constexpr uint64_t SmallestGuard = 4096;

/// The parameters that place a transfer in one of its buffers.
struct Side {
  std::string_view Buffer, Offset, Origin, RowPitch, SlicePitch;
};
constexpr std::array Sides{Side{"buffer", "offset", "buffer_origin",
                                "buffer_row_pitch", "buffer_slice_pitch"},
                           Side{"src_buffer", "src_offset", "src_origin",
                                "src_row_pitch", "src_slice_pitch"},
                           Side{"dst_buffer", "dst_offset", "dst_origin",
                                "dst_row_pitch", "dst_slice_pitch"}};

/// The end of the bytes that \p C asks for on one side.
uint64_t reach(const Call &C, const Side &S) {
  if (const auto *Part = C.get<const cl_buffer_region *>("buffer_create_info"))
    return saturatingAdd(Part->origin, Part->size);
  const auto *Region = C.get<const size_t *>("region");
  if (!Region)
    return saturatingAdd(C.get(S.Offset), C.get("size"));

  if (C.has(S.Offset)) {
    uint64_t Bytes = 0;
    C.Driver.clGetImageInfo(
        C.get<cl_mem>(C.has("src_image") ? "src_image" : "dst_image"),
        CL_IMAGE_ELEMENT_SIZE, sizeof(Bytes), &Bytes, nullptr);
    for (const size_t Pixels : std::span(Region, 3))
      Bytes = saturatingMultiply(Bytes, Pixels);
    return saturatingAdd(C.get(S.Offset), Bytes);
  }

  const auto *Origin = C.get<const size_t *>(S.Origin);
  if (!Origin)
    return 0;
  const uint64_t Row = C.get(S.RowPitch) ? C.get(S.RowPitch) : Region[0];
  const uint64_t Slice = C.get(S.SlicePitch)
                             ? C.get(S.SlicePitch)
                             : saturatingMultiply(Row, Region[1]);
  return saturatingAdd(
      saturatingAdd(saturatingMultiply(Origin[2] + Region[2] - 1, Slice),
                    saturatingMultiply(Origin[1] + Region[1] - 1, Row)),
      saturatingAdd(Origin[0], Region[0]));
}

/// The witness's guard fits its own numbers, and the real ones may be larger.
/// A count in place of bytes falls short by a factor of the element's size.
uint64_t guardFor(const Hit &Creation, uint64_t Size) {
  uint64_t Factor = 2;
  for (const WrongArgument &Wrong : Creation.Of->Plan.Arguments)
    Factor = std::max(Factor, Wrong.ElementSize);
  return std::clamp(
      std::max(Creation.Buffer->Guard, saturatingMultiply(Size, Factor - 1)),
      SmallestGuard, limits::RunBytes);
}

} // namespace

bool Padding::concerns(const Function &F) {
  return F.Name.find("Buffer") != std::string_view::npos ||
         F.Id == Api::clGetMemObjectInfo || F.Id == Api::clSetKernelArg ||
         F.Id == Api::clCreateKernel || F.Id == Api::clCloneKernel;
}

void Padding::invoke(Call &C, std::span<const Hit> Hits) {
  if (C.is(Api::clCreateBuffer) || C.is(Api::clCreateBufferWithProperties))
    return create(C, Hits);
  if (!InUse)
    return C.invoke();
  transfer(C);
  if (C.Status != CL_SUCCESS)
    return;
  if (C.is(Api::clGetMemObjectInfo))
    correctAnswer(C);
  noteArguments(C);
}

void Padding::create(Call &C, std::span<const Hit> Hits) {
  const size_t Size = C.get("size");
  const cl_mem_flags Flags = C.get("flags");
  const auto *Host = C.get<const char *>("host_ptr");
  std::vector<Hit> Owners;
  uint64_t Guard = 0;
  for (const Hit &H : Hits)
    if (H.Is == Hit::Role::Creation) {
      Owners.push_back(H);
      Guard = std::max(Guard, guardFor(H, Size));
    }
  const auto Decline = [&](const std::string &Why) {
    C.invoke();
    for (const Hit &H : Owners)
      H.Of->Seen.Doubt.offer(C.describe() + " could not be padded: " + Why);
  };
  if (Owners.empty())
    return C.invoke();
  if (Flags & CL_MEM_USE_HOST_PTR)
    return Decline("it uses the program's own memory");
  if (Size == 0 || !Host != !(Flags & CL_MEM_COPY_HOST_PTR))
    return Decline("the call is invalid");

  const std::unique_ptr<char, decltype(&std::free)> Contents(
      static_cast<char *>(std::calloc(saturatingAdd(Size, Guard), 1)),
      std::free);
  if (!Contents)
    return Decline("the host is out of memory");
  if (Host)
    std::memcpy(Contents.get(), Host, Size);
  std::memset(Contents.get() + Size, GuardByte, Guard);

  Call Larger = C;
  Larger.set("size", Size + Guard);
  Larger.set("flags", Flags | CL_MEM_COPY_HOST_PTR);
  Larger.set("host_ptr", Contents.get());
  C.invokeAs(Larger);
  if (C.Status != CL_SUCCESS)
    return Decline("the driver refuses a larger buffer");

  auto *const Handle = fromWord<cl_mem>(C.Result);
  C.Driver.clSetMemObjectDestructorCallback(
      Handle,
      [](cl_mem Gone, void *Data) {
        auto &Self = *static_cast<Padding *>(Data);
        const std::scoped_lock Held(Self.Lock);
        Self.Buffers.erase(Gone);
      },
      this);
  const std::scoped_lock Held(Lock);
  Buffers[Handle].reset(new PaddedBuffer{C.get<cl_context>("context"), Handle,
                                         Flags, Size, Guard,
                                         std::move(Owners)});
  InUse = true;
}

/// A transfer that passes the end goes to a buffer of the size that the
/// program asked for, so that the driver gives its own answer.
void Padding::transfer(Call &C) {
  Call Exact = C;
  std::vector<cl_mem> StandIns;
  for (const Side &S : Sides) {
    const auto Padded =
        C.has(S.Buffer) ? find(C.get<cl_mem>(S.Buffer)) : nullptr;
    if (!Padded || reach(C, S) <= Padded->Size)
      continue;
    cl_mem StandIn = C.Driver.clCreateBuffer(
        Padded->Context, Padded->Flags & ~cl_mem_flags{CL_MEM_COPY_HOST_PTR},
        Padded->Size, nullptr, nullptr);
    Exact.set(S.Buffer, StandIn);
    StandIns.push_back(StandIn);
  }
  C.invokeAs(Exact);
  for (cl_mem StandIn : StandIns)
    C.Driver.clReleaseMemObject(StandIn);
}

void Padding::correctAnswer(const Call &C) {
  const auto Padded = find(C.get<cl_mem>("memobj"));
  auto *Answer = C.get<void *>("param_value");
  if (Padded && Answer && C.get("param_name") == CL_MEM_SIZE)
    std::memcpy(Answer, &Padded->Size, sizeof(Padded->Size));
  if (Padded && Answer && C.get("param_name") == CL_MEM_FLAGS &&
      !(Padded->Flags & CL_MEM_COPY_HOST_PTR)) {
    cl_mem_flags Flags = 0;
    std::memcpy(&Flags, Answer, sizeof(Flags));
    Flags &= ~cl_mem_flags{CL_MEM_COPY_HOST_PTR};
    std::memcpy(Answer, &Flags, sizeof(Flags));
  }
}

void Padding::noteArguments(const Call &C) {
  if (C.is(Api::clSetKernelArg)) {
    cl_mem Handle = nullptr;
    if (C.get("arg_value") && C.get("arg_size") == sizeof(cl_mem))
      std::memcpy(static_cast<void *>(&Handle),
                  C.get<const void *>("arg_value"), sizeof(cl_mem));
    const auto Padded = find(Handle);
    const std::scoped_lock Held(Lock);
    Arguments[C.get<cl_kernel>("kernel")][C.get("arg_index")] = Padded;
  } else if (C.is(Api::clCreateKernel) || C.is(Api::clCloneKernel)) {
    // The handle may be that of a kernel which is gone.
    const std::scoped_lock Held(Lock);
    Arguments[fromWord<cl_kernel>(C.Result)] =
        Arguments[C.get<cl_kernel>("source_kernel")];
  }
}

std::shared_ptr<PaddedBuffer> Padding::find(cl_mem Handle) {
  const std::scoped_lock Held(Lock);
  const auto Found = Buffers.find(Handle);
  return Found == Buffers.end() ? nullptr : Found->second;
}

std::map<size_t, std::shared_ptr<PaddedBuffer>>
Padding::argumentsOf(cl_kernel Kernel) {
  std::map<size_t, std::shared_ptr<PaddedBuffer>> Found;
  const std::scoped_lock Held(Lock);
  for (const auto &[Index, Argument] : Arguments[Kernel])
    if (auto Padded = Argument.lock();
        Padded && Buffers.contains(Padded->Handle))
      Found.emplace(Index, std::move(Padded));
  return Found;
}

} // namespace ocltidy::verify
