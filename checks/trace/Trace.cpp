#include "checks/trace/Trace.h"

namespace ocltidy::trace {

Quantity HostData::count() const {
  if (!Bytes || !Element || Element->Size == 0)
    return {};
  symbolic::Algebra &Math = Bytes.algebra();
  auto Size = static_cast<int64_t>(Element->Size);
  // Any sizeof of that size will do: `int` for `cl_int`.
  for (const symbolic::Term &T : Bytes.terms().take_back())
    for (const symbolic::Symbol *Factor : T.Factors)
      if (Factor->Kind == symbolic::Symbol::SizeOf && Factor->Self.is(Size))
        if (Quantity Count = divideExactly(Bytes, Factor->Self))
          return Count;
  if (Quantity Count = divideExactly(Bytes, Math.number(Size)))
    return Count;
  return divideExactly(Bytes.folded(), Math.number(Size));
}

const Event *Operand::creation() const {
  const Object *Handle = V.object();
  return Made && !Handle->Recalled && !Made->Api->Described &&
                 (Made->Result == Handle || Made->Completion == Handle)
             ? Made
             : nullptr;
}

const Operand &Event::operator[](Role Which) const {
  static const Operand Absent{};
  const auto *Found = Operands.find(Which);
  return Found == Operands.end() ? Absent : Found->second;
}

const Extent &Event::extent(Role Which) const {
  static const Extent Absent{};
  auto Found = Extents.find(Which);
  return Found == Extents.end() ? Absent : Found->second;
}

const Operand &Event::other(llvm::StringRef Name) const {
  static const Operand Absent{};
  const auto *Found = llvm::find_if(
      Others, [&](const Operand &One) { return One.Name == Name; });
  return Found == Others.end() ? Absent : *Found;
}

int64_t Event::queryName() const {
  // The bindings may take it as the argument of a template.
  return Does == Operation::Query
             ? (*this)[Role::QueryName].constant().value_or(Call->At->Value)
             : 0;
}

const Operand &Event::propertyList() const {
  static const Operand Absent{};
  // The lists of these two have another form.
  if (!Api->Name.starts_with("clCreate") || Api->Name == "clCreateSubDevices" ||
      Api->Name == "clCreatePipe")
    return Absent;
  for (llvm::StringRef Name : {"properties", "sampler_properties"})
    if (const Operand &List = other(Name))
      return Api->Name == "clCreateCommandQueue" ? Absent : List;
  return Api->Name == "clCreateCommandQueueWithProperties" ||
                 (Api->Binding && Api->Name == "clCreateContext")
             ? (*this)[Role::Flags]
             : Absent;
}

const ir::Variable *Event::parameter() const {
  std::optional<int64_t> Index = (*this)[Role::Index].constant();
  if (!Kernel || !Index || *Index < 0 ||
      static_cast<size_t>(*Index) >= Kernel->params().size())
    return nullptr;
  const ir::Variable &Declared = Kernel->params()[*Index];
  return Declared.Ty->Uncertain ? nullptr : &Declared;
}

const Event *Event::passedBuffer() const {
  return Pointee.Made && Pointee.Made->createsBuffer() ? Pointee.Made : nullptr;
}

bool Trace::isExposed(const Object *Handle, unsigned Number) const {
  auto Found = Exposed.find(Handle);
  return Found != Exposed.end() && Found->second <= Number;
}

bool Trace::mayHideUse(const Object *Handle, const Event &From,
                       const Event &To) const {
  return isExposed(Handle, To.Number) ||
         llvm::any_of(Gaps, [&](const Gap &One) {
           return !One.IsOutside && One.Before > From.Number &&
                  One.Before <= To.Number;
         });
}

} // namespace ocltidy::trace
