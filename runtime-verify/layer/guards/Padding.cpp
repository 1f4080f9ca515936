// On a CPU device a buffer lives in fenced memory, by CL_MEM_USE_HOST_PTR.
// Elsewhere it is a sub-buffer of a larger one, whose ends hold guard bytes.

#include "runtime-verify/layer/guards/Padding.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/layer/shadow/Heap.h"

#include <cstring>
#include <sys/mman.h>

namespace ocltidy::verify {

static constexpr cl_mem_flags DeviceAccess =
    CL_MEM_READ_WRITE | CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY;
static constexpr cl_mem_flags HostAccess =
    CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_NO_ACCESS;
static constexpr cl_mem_flags Placement =
    CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_ALLOC_HOST_PTR;
/// No device has a buffer this large, and sums of such sizes do not wrap.
static constexpr size_t LargestSize = size_t{1} << 40;
static constexpr size_t Before = GuardedMemory::BytesBefore;

/// How far past the end a stray access is contained. A count in place of bytes
/// falls short by the size of an element.
static size_t reachFor(const Stack &Made, size_t Size, bool IsFree) {
  uint64_t Reach = IsFree ? std::max<uint64_t>(63 * Size, 16 * limits::MiB)
                          : std::min<uint64_t>(3 * Size, 16 * limits::MiB);
  for (const Hit &H : Made.Hits) {
    if (H.Is != Hit::Role::Creation)
      continue;
    Reach = std::max(Reach, std::min(H.Buffer->Guard, limits::RunBytes));
    for (const WrongArgument &Wrong : H.Of->Plan.Arguments)
      Reach =
          std::max(Reach, std::min(saturatingMultiply(Size, Wrong.ElementSize),
                                   limits::RunBytes));
  }
  return std::max(Reach, GuardedMemory::BytesAfter);
}

/// Fills the guards of \p Memory on a queue of its own, as the program's may be
/// waiting for the program.
static bool fillOnDevice(const cl_icd_dispatch &Driver,
                         const ObjectRef &Context, const GuardedMemory &Memory,
                         const void *Contents) {
  static const auto *const Pattern =
      new std::vector<char>(GuardedMemory::BytesAfter, GuardByte);
  cl_command_queue Queue = Driver.clCreateCommandQueue(
      fromWord<cl_context>(Context->Handle),
      factsOf<ContextFacts>(Context)->Devices.front(), 0, nullptr);
  const auto Write = [&](size_t Offset, size_t Size, const void *From) {
    return CL_SUCCESS ==
           (Memory.IsSvm
                ? Driver.clEnqueueSVMMemcpy(Queue, CL_TRUE,
                                            Memory.Block + Offset, From, Size,
                                            0, nullptr, nullptr)
                : Driver.clEnqueueWriteBuffer(Queue, Memory.Whole, CL_TRUE,
                                              Offset, Size, From, 0, nullptr,
                                              nullptr));
  };
  const bool IsFilled =
      Queue && Write(0, Before, Pattern->data()) &&
      Write(Before + Memory.Size, Pattern->size(), Pattern->data()) &&
      (!Contents || Write(Before, Memory.Size, Contents));
  if (Queue)
    Driver.clReleaseCommandQueue(Queue);
  return IsFilled;
}

bool Padding::hasFences(const ObjectRef &Context) const {
  const auto *Facts = factsOf<ContextFacts>(Context);
  return Kind == GuardKind::Automatic && Facts && Facts->IsOnHost;
}

/// With several devices, a parent that each of them used would move between
/// them.
static bool takesGuardBytes(GuardKind Kind, const ObjectRef &Context) {
  const auto *Facts = factsOf<ContextFacts>(Context);
  return Kind != GuardKind::None && Facts && Facts->Devices.size() == 1;
}

PaddedBuffer Padding::makeBuffer(const cl_icd_dispatch &Driver,
                                 const ObjectRef &Context, const Stack &Made,
                                 cl_mem_flags Flags, size_t Size,
                                 const void *Contents) {
  const bool IsOnHost = hasFences(Context);
  if (Size == 0 || Size > LargestSize ||
      !(IsOnHost ? Fence::isAffordable() : takesGuardBytes(Kind, Context)))
    return {};
  auto *const Handle = fromWord<cl_context>(Context->Handle);
  const GuardedRef Memory(
      new GuardedMemory{.Made = &Made, .Size = Size, .IsOnHost = IsOnHost});
  const size_t Reach = reachFor(Made, Size, /*IsFree=*/IsOnHost);
  cl_mem Buffer = nullptr;
  if (IsOnHost) {
    Memory->BlockSize = Fence::roomFor(Size, Reach);
    void *Room = mmap(nullptr, Memory->BlockSize, PROT_NONE,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Room == MAP_FAILED)
      return {};
    Memory->Block = static_cast<char *>(Room);
    char *Data =
        Memory->Pages.emplace(std::span(Memory->Block, Memory->BlockSize), Size)
            .data()
            .data();
    if (Contents)
      std::memcpy(Data, Contents, Size);
    Buffer = Driver.clCreateBuffer(Handle,
                                   (Flags & ~Placement) | CL_MEM_USE_HOST_PTR,
                                   Size, Data, nullptr);
  } else {
    Memory->Whole = Driver.clCreateBuffer(
        Handle, Flags & (DeviceAccess | CL_MEM_ALLOC_HOST_PTR),
        Before + Size + Reach, nullptr, nullptr);
    if (Memory->Whole)
      Memory->WholeOwner =
          std::shared_ptr<_cl_mem>(Memory->Whole, Driver.clReleaseMemObject);
    const cl_buffer_region Middle{Before, Size};
    if (Memory->Whole && fillOnDevice(Driver, Context, *Memory, Contents))
      Buffer = Driver.clCreateSubBuffer(Memory->Whole, Flags & ~Placement,
                                        CL_BUFFER_CREATE_TYPE_REGION, &Middle,
                                        nullptr);
  }

  struct Ending {
    Guards &Watcher;
    GuardedRef Memory;

    ~Ending() {
      Watcher.remove(Memory);
      if (Memory->Block)
        munmap(Memory->Block, Memory->BlockSize);
    }
  };
  std::unique_ptr<Ending> End(new Ending{Watcher, Memory});
  if (!Buffer) {
    retire(Driver, Memory);
    return {};
  }
  Watcher.add(Memory);
  Driver.clSetMemObjectDestructorCallback(
      Buffer,
      [](cl_mem, void *Data) {
        const heap::InsideOpenCL Ours;
        delete static_cast<Ending *>(Data);
      },
      End.release());
  return {Buffer, Memory};
}

void Padding::retire(const cl_icd_dispatch &Driver, const GuardedRef &Memory) {
  if (!Memory->Whole)
    return;
  Watcher.probe(Driver, nullptr);
  Watcher.remove(Memory);
}

GuardedRef Padding::createBuffer(Call &C) {
  const cl_mem_flags Flags = C.get("flags");
  const auto *Contents = C.get<const void *>("host_ptr");
  // The driver must see for itself a call that it refuses or that means more.
  const bool IsPlain =
      !(Flags & ~(DeviceAccess | HostAccess | CL_MEM_COPY_HOST_PTR |
                  CL_MEM_ALLOC_HOST_PTR)) &&
      !Contents == !(Flags & CL_MEM_COPY_HOST_PTR) && !C.get("properties");
  const PaddedBuffer Made =
      IsPlain ? makeBuffer(C.Driver, Known.find(C, "context"), *C.At, Flags,
                           C.get("size"), Contents)
              : PaddedBuffer();
  if (Made.Handle) {
    C.end(CL_SUCCESS, toWord(Made.Handle));
    return Made.Guarded;
  }
  C.invoke();
  return nullptr;
}

void Padding::createSubBuffer(Call &C) {
  const ObjectRef Buffer = Known.find(C, "buffer");
  const auto *Parent = factsOf<MemoryFacts>(Buffer);
  const auto *Part = C.get<const cl_buffer_region *>("buffer_create_info");
  if (!Parent || !Parent->Guarded || !Parent->Guarded->Whole || !Part)
    return C.invoke();
  if (saturatingAdd(Part->origin, Part->size) > Parent->Size)
    return C.end(CL_INVALID_VALUE);
  const cl_buffer_region Shifted{Before + Part->origin, Part->size};
  Call Variant = C;
  Variant.set("buffer", Parent->Guarded->Whole);
  Variant.set("buffer_create_info", &Shifted);
  if (!(C.get("flags") & HostAccess))
    Variant.set("flags", C.get("flags") | (Parent->Flags & HostAccess));
  C.invokeAs(Variant);
  // It must keep alive the buffer that the program takes for its parent.
  if (C.Status != CL_SUCCESS)
    return;
  static const cl_icd_dispatch &Driver = C.Driver;
  Driver.clRetainMemObject(C.get<cl_mem>("buffer"));
  Driver.clSetMemObjectDestructorCallback(
      fromWord<cl_mem>(C.Result),
      [](cl_mem, void *Kept) {
        Driver.clReleaseMemObject(static_cast<cl_mem>(Kept));
      },
      C.get<cl_mem>("buffer"));
}

void Padding::answerQuery(Call &C) {
  const ObjectRef Asked = Known.find(C, "memobj");
  const auto *Memory = factsOf<MemoryFacts>(Asked);
  const auto *Root = Memory && !Memory->IsImage
                         ? factsOf<MemoryFacts>(rootOf(Asked))
                         : nullptr;
  if (!Root || !Root->Guarded)
    return C.invoke();
  const auto Answer = [&](auto Value) { C.answer(&Value, sizeof Value); };
  switch (C.get("param_name")) {
  case CL_MEM_FLAGS:
    return Answer(Memory == Root ? Root->Flags
                                 : (ask<cl_mem_flags>(
                                        C.Driver.clGetMemObjectInfo,
                                        C.get<cl_mem>("memobj"), CL_MEM_FLAGS) &
                                    ~Placement) |
                                       (Root->Flags & Placement));
  case CL_MEM_HOST_PTR:
    return Answer(Word{});
  case CL_MEM_ASSOCIATED_MEMOBJECT:
    return Answer(Memory->Parent ? Memory->Parent->Handle : Word{});
  case CL_MEM_OFFSET:
    return Answer(Memory->Origin);
  default:
    return C.invoke();
  }
}

void Padding::allocateSvm(Call &C) {
  constexpr size_t LargestAlignment = 128;
  const ObjectRef Context = Known.find(C, "context");
  const size_t Size = C.get("size");
  const bool IsOnHost = hasFences(Context);
  if (Size == 0 || Size > LargestSize ||
      C.get<cl_uint>("alignment") > LargestAlignment ||
      !(IsOnHost ? Fence::isAffordable() : takesGuardBytes(Kind, Context)))
    return C.invoke();
  const size_t Reach = reachFor(*C.At, Size, /*IsFree=*/false);
  const GuardedRef Memory(
      new GuardedMemory{.Made = C.At,
                        .Size = Size,
                        .IsSvm = true,
                        .IsOnHost = IsOnHost,
                        .BlockSize = IsOnHost ? Fence::roomFor(Size, Reach)
                                              : Before + Size + Reach});
  Call Larger = C;
  Larger.set("size", Memory->BlockSize);
  Larger.invoke();
  Memory->Block = fromWord<char *>(Larger.Result);
  if (Memory->Block && !IsOnHost &&
      !fillOnDevice(C.Driver, Context, *Memory, nullptr))
    C.Driver.clSVMFree(C.get<cl_context>("context"),
                       std::exchange(Memory->Block, nullptr));
  if (!Memory->Block)
    return C.invoke();
  C.Result = toWord(
      IsOnHost ? Memory->Pages
                     .emplace(std::span(Memory->Block, Memory->BlockSize), Size)
                     .data()
                     .data()
               : Memory->Block + Before);
  Watcher.add(Memory);
  const auto Held = Known.lock();
  SvmBlocks[C.Result] = Memory;
}

std::pair<GuardedRef, size_t> Padding::findSvm(const void *Pointer) {
  const auto Held = Known.lock();
  auto Found = SvmBlocks.upper_bound(toWord(Pointer));
  if (Found == SvmBlocks.begin())
    return {};
  const size_t Offset = toWord(Pointer) - (--Found)->first;
  return {Offset <= Found->second->Size ? Found->second : nullptr, Offset};
}

/// Returns the pointer that the driver knows.
void *Padding::removeSvm(const Call &C, void *Pointer) {
  auto Held = Known.lock();
  const auto Found = SvmBlocks.extract(toWord(Pointer));
  Held.unlock();
  if (!Found)
    return Pointer;
  // Copies of its guards must end first, as they do before a queued free.
  if (!Found.mapped()->Freed.exchange(C.At) && !Found.mapped()->IsOnHost &&
      C.is(Api::clSVMFree))
    Watcher.finish(C.Driver);
  Watcher.remove(Found.mapped());
  return Found.mapped()->Block;
}

void Padding::freeSvmLater(Call &C) {
  auto *const *Given = C.get<void *const *>("svm_pointers");
  if (!Given)
    return C.invoke();
  Watcher.probe(C.Driver, nullptr);
  std::vector<void *> Pointers(Given,
                               Given + C.get<cl_uint>("num_svm_pointers"));
  for (void *&One : Pointers)
    if (!C.get("pfn_free_func"))
      One = removeSvm(C, One);
    else if (const GuardedRef Block = findSvm(One).first)
      Block->Freed = C.At; // The callback does the freeing itself.
  Call Variant = C;
  Variant.set("svm_pointers", Pointers.data());
  C.invokeAs(Variant);
}

GuardedRef Padding::invoke(Call &C) {
  if (C.Callee.Does == Operation::CreateBuffer)
    return createBuffer(C);
  if (C.is(Api::clSVMFree))
    C.set("svm_pointer", removeSvm(C, C.get<void *>("svm_pointer")));
  if (C.is(Api::clCreateSubBuffer))
    createSubBuffer(C);
  else if (C.is(Api::clGetMemObjectInfo))
    answerQuery(C);
  else if (C.is(Api::clSVMAlloc))
    allocateSvm(C);
  else if (C.is(Api::clEnqueueSVMFree))
    freeSvmLater(C);
  else
    C.invoke();
  return nullptr;
}

} // namespace ocltidy::verify
