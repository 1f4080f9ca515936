#include "checks/eval/EscapeSet.h"

namespace ocltidy::eval {

/// Whether C code is apt to get from \p Member to the record around it: it is
/// a list's node, or has callbacks, or stands first as a base class would.
static bool leadsToEnclosingRecord(const ir::Field &Member) {
  const ir::Type &Ty = *Member.Ty;
  auto IsLibrarys = [](const ir::Field *Part) {
    return Part->Loc.In && Part->Loc.In->Library;
  };
  if (!Ty.is(ir::TypeKind::Record) || Ty.Library ||
      llvm::any_of(Ty.Fields, IsLibrarys))
    return false;
  return Member.Offset == 0 ||
         llvm::any_of(Ty.Fields, [&](const ir::Field *Part) {
           const ir::Type *Target = Part->Ty->is(ir::TypeKind::Pointer)
                                        ? Part->Ty->Element
                                        : nullptr;
           return Target &&
                  (Target->Fields == Ty.Fields ||
                   (Target->is(ir::TypeKind::Other) && Target->Dispatches));
         });
}

Region Region::of(const Value &V) {
  assert(V.object() && "only a pointer or a handle gives access");
  if (V.is(Value::Handle))
    return {V.Target, Place::bytesAndSlots()};
  if (V.Member && leadsToEnclosingRecord(*V.Member))
    return {V.Target, Place::bytes()};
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
