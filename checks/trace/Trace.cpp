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

} // namespace ocltidy::trace
