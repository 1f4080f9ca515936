// Follows whether a buffer has contents, and whether the host has it mapped.

#include "runtime-verify/layer/guards/Blame.h"
#include "runtime-verify/layer/sanitizer/Checks.h"
#include "runtime-verify/layer/shadow/Ranges.h"

namespace ocltidy::verify {

/// A smaller one may only fill the place of an argument that is not needed.
static constexpr size_t SmallestRealBuffer = 128;

static void checkMappings(const Call &C, const Signature &Kernel,
                          const Touch &Used) {
  for (const ObjectRef &Mapped : {Used.Memory, rootOf(Used.Memory)})
    for (const Mapping &Open : factsOf<MemoryFacts>(Mapped)->Mappings)
      // A kernel may keep to the part that is not mapped.
      if (Open.IsWhole && (Open.IsForWriting || Used.Writes)) {
        Report("async-host-access", Symptom::State, *C.At,
               "the launch %s the buffer in %s while it is mapped%s",
               Used.Writes ? "writes" : "uses",
               Kernel.describe(Used.Argument).c_str(),
               Open.IsForWriting ? " for writing" : "")
            .about(Used.Argument)
            .mild()
            .note(Open.Made, "it is mapped here")
            .publish();
        return;
      }
}

bool hasSettledContents(const KernelFacts &Kernel) {
  return std::ranges::all_of(Kernel.Arguments, [](const Argument &Given) {
    if (Given.SvmBlock)
      return !Given.SvmBlock->Freed;
    const auto *Memory = factsOf<MemoryFacts>(Given.Memory);
    return !Memory ||
           (!Memory->Parent && Memory->IsWritten && Memory->Mappings.empty() &&
            Given.Memory->References != 0);
  });
}

void checkContents(Call &C, Objects &Known, const Padding &Buffers) {
  const Operation Does = C.Callee.Does;
  const auto Held = Known.lock();
  for (const Touch &Used : findTouches(C, Known)) {
    const ObjectRef &Root = rootOf(Used.Memory);
    const MemoryFacts &Memory = *factsOf<MemoryFacts>(Root);
    // A command that waits may do so for a write that is enqueued later.
    const bool ReadsNothing = !Memory.IsWritten && !Used.MayWrite &&
                              !Known.UsesExtensions && C.waitList().empty();
    if (Does == Operation::Launch) {
      const ObjectRef Kernel = Known.find(C, "kernel");
      const Signature &Declared = *factsOf<KernelFacts>(Kernel)->Declared;
      checkMappings(C, Declared, Used);
      // Behind a fence, the read itself is seen.
      if (ReadsNothing && Used.IsExact && !Buffers.hasFences(Root->Context) &&
          Memory.Size >= SmallestRealBuffer)
        reportUnwrittenRead(*C.At, Declared.describe(Used.Argument).c_str(),
                            Root->Made);
    } else if (ReadsNothing &&
               // Pinned memory is mapped to receive the data of other buffers.
               (Does == Operation::Read ||
                (Does == Operation::Map &&
                 !(Memory.Flags & CL_MEM_ALLOC_HOST_PTR)))) {
      Report("uninitialized-buffer", Symptom::State, *C.At,
             "'%s' reads a %zu-byte buffer that nothing has written",
             C.Callee.Name.data(), Memory.Size)
          .note(Root->Made, "the buffer is created here, with no contents")
          .publish();
    }
  }
}

void noteContents(const Call &C, Objects &Known) {
  const auto Held = Known.lock();
  if (C.is(Api::clEnqueueUnmapMemObject)) {
    const ObjectRef Unmapped = Known.find(C, "memobj");
    if (auto *Memory = factsOf<MemoryFacts>(Unmapped))
      if (const auto Open = std::ranges::find(
              Memory->Mappings, C.get<Word>("mapped_ptr"), &Mapping::Pointer);
          Open != Memory->Mappings.end())
        Memory->Mappings.erase(Open);
  }
  if (const auto *Given = C.get<const Word *>("mem_list"))
    for (const Word Handle :
         std::span(Given, C.get<cl_uint>("num_mem_objects")))
      if (const ObjectRef Memory = Known.find(Handle);
          factsOf<MemoryFacts>(Memory))
        factsOf<MemoryFacts>(rootOf(Memory))->IsWritten = true;

  const bool Maps = C.Callee.Does == Operation::Map;
  for (const Touch &Used : findTouches(C, Known)) {
    if (Used.MayWrite || Maps)
      factsOf<MemoryFacts>(rootOf(Used.Memory))->IsWritten = true;
    if (MemoryFacts &Memory = *factsOf<MemoryFacts>(Used.Memory); Maps)
      Memory.Mappings.push_back(
          {C.Result, C.At, Used.MayWrite,
           Memory.Size != 0 &&
               Used.Bytes.End - Used.Bytes.Begin == Memory.Size});
  }
}

} // namespace ocltidy::verify
