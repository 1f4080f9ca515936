#include "checks/api/Functions.h"
#include "checks/ir/Spelling.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSwitch.h"

using llvm::StringRef;
using ocltidy::ir::HandleKind;

namespace ocltidy::api {
namespace {

struct Entry {
  llvm::StringLiteral Name;
  Operation Does;
  llvm::StringLiteral Params;
};

} // namespace

using enum Operation;

static constexpr Entry Entries[] = {
#define FUNCTION(Name, Arity, Does, Parameters) {#Name, Does, Parameters},
#define EXTENSION FUNCTION
#include "spec/Functions.def"
};

// clang-format off
/// The names that the specification and the bindings use for each role.
static constexpr std::pair<Role, llvm::StringLiteral> RoleNames[] = {
  {Role::Queue, "command_queue queue"},
  {Role::Object, "object"},
  {Role::Memory, "buffer image src_buffer src_image src memobj memory"},
  {Role::Memory2, "dst_buffer dst_image dst"},
  {Role::Host, "ptr host_ptr svm_ptr svm_pointer mapped_ptr dst_ptr arg_value argPtr param_value startIterator"},
  {Role::Host2, "src_ptr"},
  {Role::HostEnd, "endIterator"},
  {Role::Offset, "offset src_offset"},
  {Role::Offset2, "dst_offset"},
  {Role::Size, "size arg_size param_value_size"},
  {Role::Origin, "origin src_origin buffer_origin buffer_offset"},
  {Role::Origin2, "dst_origin host_origin host_offset"},
  {Role::Region, "region"},
  {Role::RowPitch, "buffer_row_pitch src_row_pitch"},
  {Role::SlicePitch, "buffer_slice_pitch src_slice_pitch"},
  {Role::RowPitch2, "host_row_pitch dst_row_pitch row_pitch input_row_pitch image_row_pitch"},
  {Role::SlicePitch2, "host_slice_pitch dst_slice_pitch slice_pitch input_slice_pitch image_slice_pitch"},
  {Role::Flags, "flags map_flags properties"},
  {Role::Blocking, "blocking blocking_read blocking_write blocking_map blocking_copy"},
  {Role::Pattern, "pattern fill_color"},
  {Role::PatternSize, "pattern_size"},
  {Role::SubRegion, "buffer_create_info"},
  {Role::Format, "image_format format"},
  {Role::Descriptor, "image_desc"},
  {Role::Width, "image_width width"},
  {Role::Height, "image_height height"},
  {Role::Depth, "image_depth depth"},
  {Role::Program, "program"},
  {Role::Count, "count num_kernels num_entries"},
  {Role::Source, "strings source sources"},
  {Role::Lengths, "lengths"},
  {Role::Options, "options"},
  {Role::Switch, "build retainObject useHostPtr"},
  {Role::ReadOnly, "readOnly"},
  {Role::Name, "kernel_name name"},
  {Role::Kernel, "kernel"},
  {Role::Kernels, "kernels"},
  {Role::Index, "arg_index index"},
  {Role::Typed, "value param"},
  {Role::WorkDim, "work_dim"},
  {Role::GlobalOffset, "global_work_offset"},
  {Role::GlobalSize, "global_work_size global"},
  {Role::LocalSize, "local_work_size local"},
  {Role::QueryName, "param_name"},
  {Role::WaitCount, "num_events_in_wait_list num_events"},
  {Role::WaitList, "event_wait_list event_list events"},
  {Role::EventOut, "event"},
  {Role::Status, "errcode_ret err result"},
};

/// Members of the bindings that are not named after their C function.
static constexpr std::pair<llvm::StringLiteral, llvm::StringLiteral> Members[] = {
  {"Buffer::new", "clCreateBuffer"},
  {"Buffer::createSubBuffer", "clCreateSubBuffer"},
  {"CommandQueue::new", "clCreateCommandQueue"},
  {"Context::new", "clCreateContext"},
  {"Image1D::new", "clCreateImage"},
  {"Image2D::new", "clCreateImage"},
  {"Image3D::new", "clCreateImage"},
  {"Kernel::new", "clCreateKernel"},
  {"KernelFunctor::new", "clCreateKernel"},
  {"make_kernel::new", "clCreateKernel"},
  {"Platform::get", "clGetPlatformIDs"},
  {"Platform::getDevices", "clGetDeviceIDs"},
  {"Program::new", "clCreateProgramWithSource"},
  {"Program::build", "clBuildProgram"},
  {"Program::createKernels", "clCreateKernelsInProgram"},
  {"Kernel::setArg", "clSetKernelArg"},
  {"UserEvent::new", "clCreateUserEvent"},
  {"UserEvent::setStatus", "clSetUserEventStatus"},
  {"Event::wait", "clWaitForEvents"},
  {"Event::setCallback", "clSetEventCallback"},
  {"Platform::getInfo", "clGetPlatformInfo"},
  {"Device::getInfo", "clGetDeviceInfo"},
  {"Context::getInfo", "clGetContextInfo"},
  {"CommandQueue::getInfo", "clGetCommandQueueInfo"},
  {"Memory::getInfo", "clGetMemObjectInfo"},
  {"Image::getImageInfo", "clGetImageInfo"},
  {"Sampler::getInfo", "clGetSamplerInfo"},
  {"Program::getInfo", "clGetProgramInfo"},
  {"Program::getBuildInfo", "clGetProgramBuildInfo"},
  {"Kernel::getInfo", "clGetKernelInfo"},
  {"Kernel::getArgInfo", "clGetKernelArgInfo"},
  {"Kernel::getWorkGroupInfo", "clGetKernelWorkGroupInfo"},
  {"Event::getInfo", "clGetEventInfo"},
  {"Event::getProfilingInfo", "clGetEventProfilingInfo"},
  {"enqueueMapSVM", "clEnqueueSVMMap"},
  {"enqueueUnmapSVM", "clEnqueueSVMUnmap"},
  {"enqueueMemcpySVM", "clEnqueueSVMMemcpy"},
  {"enqueueMemFillSVM", "clEnqueueSVMMemFill"},
};
// clang-format on

static Parameter parameterNamed(StringRef Name) {
  for (auto [Is, Names] : RoleNames)
    if (llvm::is_contained(llvm::split(Names, ' '), Name))
      return {Is, Name};
  return {Role::None, Name};
}

Role roleNamed(StringRef Name) { return parameterNamed(Name).Is; }

/// The role of parameter \p Index of \p E, whose name may mean another thing
/// elsewhere.
static Role roleIn(const Entry &E, size_t Index, StringRef Name) {
  if (Index == 0 && (E.Does == Query || E.Does == Retain || E.Does == Release ||
                     E.Name == "clSetUserEventStatus"))
    return Role::Object;
  Role Is = roleNamed(Name);
  if (E.Does == Other) {
    bool IsCommon = Is == Role::Queue || Is == Role::Kernel ||
                    Is == Role::Count || Name == "svm_ptr" ||
                    (Is >= Role::WaitCount && Index > 0);
    return IsCommon ? Is : Role::None;
  }
  bool IsHomonym = (Name == "properties" && E.Does != CreateQueue) ||
                   (Name.ends_with("pitch") && E.Does == Map);
  return IsHomonym ? Role::None : Is;
}

static HandleKind handleIn(StringRef Name) {
  static constexpr std::pair<llvm::StringLiteral, HandleKind> Words[] = {
      {"Kernel", HandleKind::Kernel},   {"Program", HandleKind::Program},
      {"Queue", HandleKind::Queue},     {"Event", HandleKind::Event},
      {"Sampler", HandleKind::Sampler}, {"Buffer", HandleKind::Memory},
      {"Image", HandleKind::Memory},    {"MemObject", HandleKind::Memory},
      {"Pipe", HandleKind::Memory}};
  if (Name.starts_with("clCreateProgram"))
    return HandleKind::Program;
  for (auto [Word, Kind] : Words)
    if (Name.contains(Word))
      return Kind;
  return HandleKind::Other;
}

/// Each name with the forms that it has had.
using FunctionTable = llvm::StringMap<llvm::SmallVector<Function, 1>>;

static const FunctionTable &functions() {
  static const FunctionTable Table = [] {
    FunctionTable Made;
    for (const Entry &E : Entries) {
      Function &Api = Made[E.Name].emplace_back();
      Api.Name = E.Name;
      Api.Does = E.Does;
      for (StringRef Name : llvm::split(E.Params, ' ')) {
        Api.Params.push_back({roleIn(E, Api.Params.size(), Name), Name});
        Api.Image |=
            (Name == "image" && E.Does != Query) || Name == "src_image";
        Api.Image2 |= Name == "dst_image";
      }
      Api.ReturnsStatus =
          !Api.position(Role::Status) && !E.Name.starts_with("clSVM");
      if ((Api.position(Role::Status) && E.Does != Map && E.Does != SvmAlloc) ||
          E.Does == Retain || E.Does == Release)
        Api.Handle = handleIn(E.Name);
    }
    return Made;
  }();
  return Table;
}

std::optional<unsigned> Function::position(Role Wanted) const {
  for (auto [Index, Param] : llvm::enumerate(Params))
    if (Param.Is == Wanted)
      return Index;
  return std::nullopt;
}

bool Function::mayHideWait() const {
  return Name == "clGetEventInfo" || Name == "clSetEventCallback" ||
         Name == "clMemBlockingFreeINTEL" ||
         (Described && !position(Role::Blocking) &&
          llvm::none_of(Constants, [](const auto &Fixed) {
            return Fixed.first.Is == Role::Blocking;
          }));
}

bool Function::mayWrite(size_t Index) const {
  if (Index >= Params.size())
    return false;
  Role Is = Params[Index].Is;
  bool Fills =
      Does == Read || Does == Query || Does == SvmCopy || Does == SvmFill;
  return Is == Role::None || Is == Role::EventOut || Is == Role::Status ||
         Is == Role::Kernels ||
         (Fills && (Is == Role::Host || Is == Role::Typed));
}

const Function *findFunction(StringRef Name, size_t Arity) {
  auto Found = functions().find(Name);
  if (Found == functions().end())
    return nullptr;
  const llvm::SmallVector<Function, 1> &Forms = Found->second;
  return Forms.back().Params.size() == Arity ? &Forms.back() : &Forms.front();
}

const Function *findDisguised(StringRef Name) {
  std::string Lower = Name.lower();
  llvm::erase(Lower, '_');
  const Entry *Longest = nullptr;
  for (const Entry &E : Entries) {
    if (Lower.size() + 2 < E.Name.size() ||
        (Longest && Longest->Name.size() > E.Name.size()))
      continue;
    // "Finish" and "Flush" say nothing without their prefix.
    StringRef Stem = E.Name.drop_front(E.Name.size() > 8 ? 2 : 0);
    if (StringRef(Lower).contains_insensitive(Stem))
      Longest = &E;
  }
  return Longest ? findFunction(Longest->Name) : nullptr;
}

bool hasSignatureOf(const ir::Callee &Target, const Function &Api) {
  if (Target.Method || Target.Params.size() != Api.Params.size())
    return false;
  auto IsAddress = [](const ir::Type &T) {
    return T.is(ir::TypeKind::Pointer) || T.is(ir::TypeKind::Handle);
  };
  if (Api.ReturnsStatus ? !Target.Result->is(ir::TypeKind::Integer) ||
                              Target.Result->Size != 4
                        : Api.Does != SvmFree && !IsAddress(*Target.Result))
    return false;
  // Every function starts with a handle, but for two that start with a count.
  bool LeadsWithCount = Api.Does == Wait || Api.Name == "clGetPlatformIDs";
  if (IsAddress(*Target.Params.front().Ty) == LeadsWithCount)
    return false;
  for (auto [Declared, Wanted] : llvm::zip(Target.Params, Api.Params))
    switch (Wanted.Is) {
    case Role::Size:
    case Role::Offset:
    case Role::Index:
    case Role::WorkDim:
    case Role::WaitCount:
      if (!Declared.Ty->is(ir::TypeKind::Integer))
        return false;
      break;
    case Role::Memory:
    case Role::Host:
    case Role::Kernel:
    case Role::Status:
    case Role::EventOut:
      if (!IsAddress(*Declared.Ty))
        return false;
      break;
    default:
      break;
    }
  return true;
}

static const Function *bindingTarget(StringRef Member,
                                     const ir::Callee &Target) {
  StringRef Method = ir::unqualified(Member);
  for (auto [Name, CName] : Members)
    if (Member.ends_with(Name) &&
        (Member == Name || Member.drop_back(Name.size()).ends_with("::")))
      return findFunction(CName);
  if (Method == "copy") {
    const auto *Buffer =
        llvm::find_if(Target.Params,
                      [](const ir::Variable &P) { return P.Name == "buffer"; });
    return findFunction(Buffer + 1 == Target.Params.end()
                            ? "clEnqueueWriteBuffer"
                            : "clEnqueueReadBuffer");
  }
  return findFunction(
      ("cl" + llvm::Twine(llvm::toUpper(Method.front())) + Method.drop_front())
          .str());
}

/// The role of the object that a method of the bindings is called on.
static Role roleOfThis(const ir::Callee &Target, Operation Does) {
  const ir::Type *Class = Target.Params.front().Ty->Element;
  if (Target.Constructor || !Class)
    return Role::None;
  if (Does == Query || Does == Wait || Target.Name.ends_with("::setStatus"))
    return Role::Object;
  switch (Class->Handle) {
  case HandleKind::Queue:
    return Role::Queue;
  case HandleKind::Kernel:
    return Role::Kernel;
  case HandleKind::Program:
    return Role::Program;
  case HandleKind::Memory:
    return Does == CreateSubBuffer ? Role::Memory : Role::None;
  default:
    return Role::None;
  }
}

static std::optional<Function> describeBinding(const ir::Callee &Target) {
  StringRef Member = Target.Name.drop_front(StringRef("cl::").size());
  const ir::Type *Class =
      Target.Method ? Target.Params.front().Ty->Element : nullptr;
  bool Constructs = Target.Constructor && Class &&
                    Class->is(ir::TypeKind::Wrapper) &&
                    Target.Params.size() > 1;
  Function Api{.Name = Target.Name, .Binding = true};
  if (Constructs) {
    Api.Handle = Class->Handle;
    const ir::Type *First = Target.Params[1].Ty;
    if (First->is(ir::TypeKind::Reference))
      First = First->Element;
    if (First->Handle == Class->Handle && Target.Params.size() <= 3 &&
        Target.Params.back().Name != "err") {
      Api.Does = Adopt;
      Api.Params = {
          {}, {Role::Object, "object"}, parameterNamed("retainObject")};
      return Api;
    }
  }
  if (Class && Class->Handle == HandleKind::Kernel &&
      Member.ends_with("operator()")) {
    Api.Name = "clEnqueueNDRangeKernel";
    Api.Does = Invoke;
  } else if (const Function *C = bindingTarget(Member, Target)) {
    Api.Name = C->Name;
    Api.Does = C->Does;
    Api.Image = C->Image;
    Api.Image2 = C->Image2;
    Api.Handle = C->Handle;
  } else if (llvm::none_of(Target.Params, [](const ir::Variable &P) {
               return P.Name == "err" || P.Name == "events";
             })) {
    return std::nullopt;
  }
  for (const ir::Variable &Declared : Target.Params) {
    Parameter Param = parameterNamed(Declared.Name);
    if (Declared.Name == "this")
      Param.Is = roleOfThis(Target, Api.Does);
    else if (Api.Does == Invoke)
      Param.Is = Declared.Ty->isPointer() && !Declared.Ty->ConstTarget &&
                         Declared.Ty->Element->Name == "cl_int"
                     ? Role::Status
                     : Role::None;
    else if (Api.Does == Launch && Param.Is == Role::Offset)
      Param.Is = Role::GlobalOffset;
    else if (Api.Does == Query && Param.Is == Role::Name)
      Param.Is = Role::QueryName;
    else if (Api.Does == Map && Declared.Name.ends_with("pitch"))
      Param.Is = Role::None;
    Api.Params.push_back(Param);
  }
  if (Api.Does == SetArg && !Api.position(Role::Size) &&
      Api.position(Role::Host))
    Api.Does = SetArgSvm;
  if (Api.Does == CreateProgram && !Api.position(Role::Source))
    Api.Does = Other;
  Api.ReturnsStatus = !Target.Constructor && !Api.position(Role::Status) &&
                      Target.Result->Signed && Target.Result->Size == 4;
  return Api;
}

std::optional<Function> describeLibraryCall(const ir::Callee &Target) {
  if (Target.Binding)
    return describeBinding(Target);
  StringRef Name = Target.Name;
  if (!Name.starts_with("cl") || Name.size() < 3 || !llvm::isUpper(Name[2]) ||
      llvm::none_of(Target.Params, [](const ir::Variable &P) {
        return P.Ty->is(ir::TypeKind::Handle);
      }))
    return std::nullopt;
  Function Api{
      .Name = Name, .Handle = Target.Result->Handle, .Extension = true};
  for (const ir::Variable &Declared : Target.Params) {
    Parameter Param = parameterNamed(Declared.Name);
    bool IsCommon = Param.Is == Role::Queue || Param.Is >= Role::WaitCount;
    Api.Params.push_back(IsCommon && !Declared.Name.starts_with("res")
                             ? Param
                             : Parameter{Role::None, Declared.Name});
  }
  Api.ReturnsStatus = Target.Result->Name == "cl_int";
  return Api;
}

} // namespace ocltidy::api
