// Holds each transfer against the block of host memory that it is given.

#include "runtime-verify/layer/sanitizer/Checks.h"
#include "runtime-verify/layer/shadow/Heap.h"
#include "runtime-verify/layer/shadow/Ranges.h"

#include <cinttypes>

namespace ocltidy::verify {

static void checkPointer(Call &C, Padding &Buffers, const char *Parameter) {
  const auto *Pointer = C.get<const char *>(std::string_view(Parameter));
  if (!Pointer)
    return;
  const auto [Svm, Offset] = Buffers.findSvm(Pointer);
  const std::optional<heap::Block> Block =
      Svm ? std::nullopt : heap::find(Pointer);
  if (!Svm && !Block)
    return;
  const size_t Size = Svm ? Svm->Size : Block->size();
  const size_t Room = Size - (Svm ? Offset : Pointer - Block->data());
  if (const uint64_t Reach = hostReach(C); Reach > Room)
    Report("buffer-size-mismatch", Symptom::Overrun, *C.At,
           "'%s' takes %" PRIu64
           " bytes at '%s', but only %zu are left there of a %zu-byte %s block",
           C.Callee.Name.data(), Reach, Parameter, Room, Size,
           Svm ? "SVM" : "heap")
        .note(Svm ? Svm->Made : nullptr, "the block is allocated here")
        .publishFor(C);
}

void checkHostMemory(Call &C, Padding &Buffers) {
  switch (C.Callee.Does) {
  case Operation::CreateBuffer:
    // A vendor's flag may give the pointer another meaning.
    if (const cl_mem_flags Flags = C.get("flags");
        (Flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) &&
        Flags <= 2 * CL_MEM_KERNEL_READ_AND_WRITE)
      checkPointer(C, Buffers, "host_ptr");
    return;
  case Operation::Read:
  case Operation::Write:
    return checkPointer(C, Buffers, "ptr");
  case Operation::SvmMap:
  case Operation::SvmFill:
    return checkPointer(C, Buffers, "svm_ptr");
  case Operation::SvmCopy:
    checkPointer(C, Buffers, "dst_ptr");
    return checkPointer(C, Buffers, "src_ptr");
  default:
    return;
  }
}

} // namespace ocltidy::verify
