#include "runtime-verify/layer/shadow/Signature.h"

#include "runtime-verify/format/ElementType.h"

#include <algorithm>
#include <cstring>

namespace ocltidy::verify {

std::string Signature::describe(size_t Index) const {
  const bool IsNamed =
      Index < Parameters.size() && !Parameters[Index].Name.empty();
  return "argument " + std::to_string(Index) +
         (IsNamed ? " ('" + Parameters[Index].Name + "')" : "") +
         " of kernel '" + Name + "'";
}

void invokeWithArgumentInfo(Call &C, Objects &Known) {
  const ObjectRef Program = Known.find(C, "program");
  auto *Facts = factsOf<ProgramFacts>(Program);
  if (!Facts)
    return C.invoke();
  if (C.is(Api::clGetProgramBuildInfo)) {
    if (C.get("param_name") != CL_PROGRAM_BUILD_OPTIONS ||
        Program->Made->Callee->Id != Api::clCreateProgramWithSource)
      return C.invoke();
    const auto Held = Known.lock();
    return C.answer(Facts->Options.c_str(), Facts->Options.size() + 1);
  }
  if (Program->Made->Callee->Id != Api::clCreateProgramWithSource)
    return C.invoke();
  const auto *Given = C.get<const char *>("options");
  const std::string Options = Given ? Given : "";
  {
    const auto Held = Known.lock();
    *Facts = {Options};
  }
  const std::string Extended = "-cl-kernel-arg-info " + Options;
  Call Variant = C;
  Variant.set("options", Extended.c_str());
  C.invokeAs(Variant);
}

static bool isWordCharacter(char C) {
  return std::isalnum(static_cast<unsigned char>(C)) || C == '_';
}

/// What follows the next \p Word in \p Text, with no leading space; empty if
/// there is none.
static std::string_view after(std::string_view Text, std::string_view Word) {
  for (size_t At = 0; !Word.empty() && (At = Text.find(Word, At)) != Text.npos;
       ++At)
    if (const size_t End = At + Word.size();
        (At == 0 || !isWordCharacter(Text[At - 1])) && End < Text.size() &&
        !isWordCharacter(Text[End]))
      return Text.substr(
          std::min(Text.find_first_not_of(" \t\r\n", End), Text.size()));
  return {};
}

/// The length of the bracket that starts \p Text, up to its partner.
static size_t bracketLength(std::string_view Text, char Open, char Close) {
  int Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At)
    if ((Depth += (Text[At] == Open) - (Text[At] == Close)) == 0)
      return At + 1;
  return Text.size();
}

static std::string_view bodyOf(std::string_view Source,
                               std::string_view Kernel) {
  while (!(Source = after(Source, Kernel)).empty())
    if (const size_t Next = Source.find_first_not_of(
            " \t\r\n", bracketLength(Source, '(', ')'));
        Source.front() == '(' && Next != Source.npos && Source[Next] == '{')
      return Source.substr(Next, bracketLength(Source.substr(Next), '{', '}'));
  return {};
}

/// Whether \p Body has `Name[...] =` or the like.
static bool storesThrough(std::string_view Body, std::string_view Name) {
  while (!(Body = after(Body, Name)).empty()) {
    const size_t Sign =
        Body.find_first_not_of(" \t+-*/|&^", bracketLength(Body, '[', ']'));
    if (Body.front() == '[' && Sign + 1 < Body.size() && Sign != Body.npos &&
        Body[Sign] == '=' && Body[Sign + 1] != '=')
      return true;
  }
  return false;
}

static KernelParameter readParameter(const cl_icd_dispatch &Driver,
                                     cl_kernel Kernel, cl_uint Index) {
  const auto Query = [&](cl_kernel Of, auto... Rest) {
    return Driver.clGetKernelArgInfo(Of, Index, Rest...);
  };
  KernelParameter Param{.Name = askText(Query, Kernel, CL_KERNEL_ARG_NAME),
                        .Type =
                            askText(Query, Kernel, CL_KERNEL_ARG_TYPE_NAME)};
  const auto Space =
      ask<cl_uint>(Query, Kernel, CL_KERNEL_ARG_ADDRESS_QUALIFIER);
  const auto Access =
      ask<cl_uint>(Query, Kernel, CL_KERNEL_ARG_ACCESS_QUALIFIER);
  const auto Qualifiers =
      ask<cl_bitfield>(Query, Kernel, CL_KERNEL_ARG_TYPE_QUALIFIER);
  if (Param.Type.empty() || (Qualifiers & CL_KERNEL_ARG_TYPE_PIPE) ||
      Param.Type == "queue_t")
    return Param;
  if (Space == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    Param.Takes = KernelParameter::Local;
  } else if (Param.Type.starts_with("image") && Param.Type.ends_with("_t")) {
    Param.Takes = KernelParameter::Image;
    Param.MayBeWritten = Access != CL_KERNEL_ARG_ACCESS_READ_ONLY;
    Param.IsWritten = Access == CL_KERNEL_ARG_ACCESS_WRITE_ONLY;
  } else if (Param.Type.ends_with('*')) {
    Param.Takes = KernelParameter::Buffer;
    Param.MayBeWritten = Space != CL_KERNEL_ARG_ADDRESS_CONSTANT &&
                         !(Qualifiers & CL_KERNEL_ARG_TYPE_CONST);
  } else if (Space == CL_KERNEL_ARG_ADDRESS_PRIVATE) {
    Param.Takes = Param.Type == "sampler_t" ? KernelParameter::Sampler
                                            : KernelParameter::Value;
  }
  if (Param.Type.ends_with('*'))
    Param.Type.pop_back();
  if (const std::optional<ElementType> BuiltIn =
          ElementType::parse(Param.Type)) {
    Param.Size = BuiltIn->size();
    Param.IsScalar = BuiltIn->Lanes == 1;
  }
  return Param;
}

/// No query tells the size of a record or a typedef. A kernel that requires a
/// work-group of that size does, and need not run.
static void measureTypes(const cl_icd_dispatch &Driver, const ObjectRef &Kernel,
                         std::string Source, const std::string &Options,
                         Signature &Declared) {
  const auto *Context = factsOf<ContextFacts>(Kernel->Context);
  std::vector<std::pair<KernelParameter *, std::string>> Probes;
  for (KernelParameter &Param : Declared.Parameters) {
    // Drivers for GPUs check such sizes themselves.
    if (Param.Takes != KernelParameter::Value || Param.Size || Source.empty() ||
        !Context || !Context->IsOnHost)
      continue;
    Probes.emplace_back(&Param,
                        "opencl_verify_size_" + std::to_string(Probes.size()));
    Source += "\n__attribute__((reqd_work_group_size(sizeof(" + Param.Type +
              "), 1, 1))) kernel void " + Probes.back().second + "(void) {}\n";
  }
  if (Probes.empty())
    return;
  const char *Text = Source.c_str();
  cl_program Program = Driver.clCreateProgramWithSource(
      fromWord<cl_context>(Kernel->Context->Handle), 1, &Text, nullptr,
      nullptr);
  if (!Program)
    return;
  Driver.clBuildProgram(Program, 0, nullptr, ("-w " + Options).c_str(), nullptr,
                        nullptr);
  for (const auto &[Param, Name] : Probes)
    if (cl_kernel Probe =
            Driver.clCreateKernel(Program, Name.c_str(), nullptr)) {
      std::array<size_t, 3> Group{};
      Driver.clGetKernelWorkGroupInfo(Probe, Context->Devices.front(),
                                      CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
                                      sizeof Group, Group.data(), nullptr);
      Param->Size = Group[0];
      Driver.clReleaseKernel(Probe);
    }
  Driver.clReleaseProgram(Program);
}

const Signature &signatureOf(const cl_icd_dispatch &Driver, Objects &Known,
                             const ObjectRef &Kernel) {
  KernelFacts &Facts = *factsOf<KernelFacts>(Kernel);
  if (Facts.Declared)
    return *Facts.Declared;
  auto *const Handle = fromWord<cl_kernel>(Kernel->Handle);
  Signature Read{
      askText(Driver.clGetKernelInfo, Handle, CL_KERNEL_FUNCTION_NAME)};
  auto *Program = factsOf<ProgramFacts>(Facts.Program);
  auto Held = Known.lock();
  const std::string Options = Program ? Program->Options : "";
  if (Program)
    Facts.Declared = Program->Kernels[Read.Name];
  Held.unlock();

  if (!Facts.Declared) {
    const std::string Source = askText(
        Driver.clGetProgramInfo,
        ask<cl_program>(Driver.clGetKernelInfo, Handle, CL_KERNEL_PROGRAM),
        CL_PROGRAM_SOURCE);
    const std::string_view Body = bodyOf(Source, Read.Name);
    for (cl_uint Index = 0, Count = ask<cl_uint>(Driver.clGetKernelInfo, Handle,
                                                 CL_KERNEL_NUM_ARGS);
         Index < Count; ++Index) {
      KernelParameter &Param =
          Read.Parameters.emplace_back(readParameter(Driver, Handle, Index));
      Param.IsWritten |= Param.MayBeWritten && storesThrough(Body, Param.Name);
    }
    measureTypes(Driver, Kernel, Source, Options, Read);
    Facts.Declared = std::make_shared<const Signature>(std::move(Read));
    Held.lock();
    if (Program)
      Program->Kernels[Facts.Declared->Name] = Facts.Declared;
  }
  Facts.Arguments.resize(Facts.Declared->Parameters.size());
  return *Facts.Declared;
}

} // namespace ocltidy::verify
