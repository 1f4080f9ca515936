#include "checks/eval/EscapeSet.h"

namespace ocltidy::eval {

Region Region::of(const Value &V) {
  assert(V.object() && "only a pointer or a handle gives access");
  if (V.is(Value::Handle))
    return {V.Target, Place::bytesAndSlots()};
  Place Where = Place::around(V);
  // Some element's member is that member of any element.
  return {V.Target, Where.Base ? Place::anywhere(*Where.Member) : Where,
          V.Element};
}

void EscapeSet::add(Object &Escaped, const Escape &How) {
  llvm::SmallVector<Escape, 1> &Known = Escapes[&Escaped];
  if (llvm::any_of(Known, [&](const Escape &Old) {
        return Old.To <= How.To && Old.Writable >= How.Writable &&
               Old.Where.covers(How.Where);
      }))
    return;
  Known.push_back(How);
  if (Escaped.Kind == Object::Handle ||
      Escaped.HandleKind != ir::HandleKind::None)
    Handles.insert(&Escaped);
  else if (Escaped.Kind != Object::Foreign && How.Writable &&
           How.To != Audience::OwnCode)
    KnownMemory.insert(&Escaped);
}

llvm::ArrayRef<Escape> EscapeSet::of(const Object &O) const {
  auto Found = Escapes.find(&O);
  return Found == Escapes.end() ? llvm::ArrayRef<Escape>() : Found->second;
}

std::optional<Audience> EscapeSet::audience(const Object &O,
                                            const Place &Where) const {
  std::optional<Audience> Widest;
  for (const Escape &One : of(O))
    if (One.Where.mayOverlap(Where))
      Widest = std::min(Widest.value_or(One.To), One.To);
  return Widest;
}

bool EscapeSet::isOpaque(const Object &O) const {
  return O.Kind == Object::Foreign &&
         (O.Default.Kind == Filler::Forgotten ||
          O.Default.From == Provenance::UnknownCode || contains(O));
}

} // namespace ocltidy::eval
