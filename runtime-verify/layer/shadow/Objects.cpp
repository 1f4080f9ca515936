#include "runtime-verify/layer/shadow/Objects.h"

#include <algorithm>
#include <sys/uio.h>
#include <unistd.h>

namespace ocltidy::verify {

const char *Object::noun() const {
  if (const auto *Memory = std::get_if<MemoryFacts>(&Facts))
    return Memory->IsImage ? "image" : Memory->Size ? "buffer" : "pipe";
  static constexpr std::array Nouns{"sampler", "context", "queue", "",
                                    "program", "kernel",  "event"};
  static_assert(Nouns.size() == std::variant_size_v<decltype(Facts)>);
  return Nouns[Facts.index()];
}

const ObjectRef &rootOf(const ObjectRef &Memory) {
  const ObjectRef &Parent = factsOf<MemoryFacts>(Memory)->Parent;
  return Parent ? rootOf(Parent) : Memory;
}

ObjectRef Objects::find(Word Handle) {
  if (!Handle)
    return nullptr;
  const auto Held = lock();
  return peek(Handle);
}

const ObjectRef &Objects::peek(Word Handle) const {
  static const auto *const None = new ObjectRef;
  const auto Found = ByHandle.find(Handle);
  return Found == ByHandle.end() ? *None : Found->second;
}

void Objects::forget(Word Handle) {
  const auto Held = lock();
  ByHandle.erase(Handle);
}

static ContextFacts describeContext(const cl_icd_dispatch &Driver,
                                    cl_context Context) {
  ContextFacts Facts;
  if (!Driver.clGetContextInfo)
    return Facts;
  Facts.Devices.resize(
      ask<cl_uint>(Driver.clGetContextInfo, Context, CL_CONTEXT_NUM_DEVICES));
  Driver.clGetContextInfo(Context, CL_CONTEXT_DEVICES,
                          std::span(Facts.Devices).size_bytes(),
                          static_cast<void *>(Facts.Devices.data()), nullptr);
  Facts.IsOnHost = !Facts.Devices.empty() &&
                   std::ranges::all_of(Facts.Devices, [&](cl_device_id Device) {
                     // A simulator claims to be every type of device.
                     return (ask<cl_device_type>(Driver.clGetDeviceInfo, Device,
                                                 CL_DEVICE_TYPE) &
                             ~CL_DEVICE_TYPE_DEFAULT) == CL_DEVICE_TYPE_CPU &&
                            (ask<cl_device_exec_capabilities>(
                                 Driver.clGetDeviceInfo, Device,
                                 CL_DEVICE_EXECUTION_CAPABILITIES) &
                             CL_EXEC_NATIVE_KERNEL);
                   });
  return Facts;
}

void Objects::describe(const Call &C, Object &Made, const ObjectRef &Owner) {
  const std::string_view Name = C.Callee.Name;
  const Operation Does = C.Callee.Does;
  if (Made.Handle != C.Result && Does != Operation::CreateAllKernels) {
    Made.Facts = EventFacts();
  } else if (C.is(Api::clCreateUserEvent)) {
    Made.Facts = EventFacts{.AwaitsHost = true};
  } else if (Name.starts_with("clCreateContext")) {
    Made.Facts = describeContext(C.Driver, fromWord<cl_context>(Made.Handle));
  } else if (Does == Operation::CreateQueue) {
    const bool IsOutOfOrder =
        ask<cl_command_queue_properties>(
            C.Driver.clGetCommandQueueInfo,
            fromWord<cl_command_queue>(Made.Handle), CL_QUEUE_PROPERTIES) &
        CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
    Made.Facts = QueueFacts{IsOutOfOrder};
    const auto Held = lock();
    if (auto *Context = factsOf<ContextFacts>(Owner))
      Context->MayReorder |= ++Context->QueuesMade > 1 || IsOutOfOrder;
  } else if (Name.starts_with("clCreateProgram") || C.is(Api::clLinkProgram)) {
    Made.Facts = ProgramFacts();
  } else if (const auto *Original = factsOf<KernelFacts>(Owner)) {
    Made.Facts = *Original;
  } else if (Name.starts_with("clCreateKernel")) {
    Made.Facts = KernelFacts{.Program = Owner};
  } else if (C.has("flags")) {
    auto &Memory = Made.Facts.emplace<MemoryFacts>();
    Memory.Flags = C.get("flags");
    Memory.Size = C.get("size");
    Memory.IsImage = Does == Operation::CreateImage;
    Memory.IsWritten = Does != Operation::CreateBuffer || C.get("host_ptr") ||
                       C.get("properties");
    if (const auto *Part =
            C.get<const cl_buffer_region *>("buffer_create_info")) {
      Memory.Parent = Owner;
      Memory.Origin = Part->origin;
      Memory.Size = Part->size;
    } else if (const auto *Shape = C.get<const cl_image_desc *>("image_desc")) {
      Memory.Parent = find(toWord(Shape->buffer));
    }
    if (!factsOf<MemoryFacts>(Memory.Parent))
      Memory.Parent = nullptr;
  }
}

ObjectRef Objects::add(const Call &C, Word Handle, const ObjectRef &Owner) {
  auto Made = std::make_shared<Object>(Object{.Handle = Handle, .Made = C.At});
  if (Owner)
    Made->Context = factsOf<ContextFacts>(Owner) ? Owner : Owner->Context;
  describe(C, *Made, Owner);
  const auto Held = lock();
  return ByHandle[Handle] = std::move(Made);
}

std::vector<ObjectRef> Objects::addResults(const Call &C) {
  std::vector<Word> Handles;
  if (C.Status != CL_SUCCESS)
    return {};
  if (C.Callee.Result == ValueKind::Object)
    Handles.push_back(C.Result);
  if (cl_event Event = C.newEvent())
    Handles.push_back(toWord(Event));
  if (const auto *Kernels = C.Callee.Does == Operation::CreateAllKernels
                                ? C.get<const Word *>("kernels")
                                : nullptr)
    Handles.assign(Kernels, Kernels + ask<size_t>(C.Driver.clGetProgramInfo,
                                                  C.get<cl_program>("program"),
                                                  CL_PROGRAM_NUM_KERNELS));

  std::vector<ObjectRef> Made;
  // What makes an object takes its context, or an object of that context,
  // first.
  for (const Word Handle : Handles)
    Made.push_back(add(C, Handle,
                       C.Callee.Parameters[0].Kind == ValueKind::Object
                           ? find(C.Arguments[0])
                           : nullptr));
  return Made;
}

static std::optional<Word> readSafely(Word Address) {
  Word Value = 0;
  const iovec To{&Value, sizeof Value},
      From{fromWord<void *>(Address), sizeof Value};
  return process_vm_readv(getpid(), &To, 1, &From, 1, 0) == sizeof Value
             ? std::optional(Value)
             : std::nullopt;
}

bool looksLikeObject(Word Handle, Word Genuine) {
  // Where the system forbids the read, nothing can be told.
  const std::optional<Word> Table = readSafely(Genuine);
  return !Table || readSafely(Handle) == Table;
}

} // namespace ocltidy::verify
