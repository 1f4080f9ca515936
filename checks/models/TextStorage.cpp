#include "checks/models/TextStorage.h"

using namespace ocltidy::eval;

namespace ocltidy::models {

bool TextStorage::mayEndAfter(const Value &Pointer, Quantity Bytes) const {
  if (!Pointer.is(Value::Pointer) || !Pointer.Q.is(0) || Pointer.Member ||
      !Eval.Mem.isOwn(*Pointer.Target))
    return true;
  const Object &Memory = *Pointer.Target;
  std::variant<Value, Filler> Held = Eval.Mem.find(Memory, Place::bytes());
  if (const auto *Fill = std::get_if<Filler>(&Held);
      Fill && Fill->Kind == Filler::Uninitialized)
    return false;
  // A string has a zero beyond its length. Zeroed memory is filled only if it
  // has the file's very size.
  Quantity Room = Memory.Kind == Object::Storage && Memory.Ty
                      ? Eval.Mem.get(Memory, Slot::Length).quantity()
                      : Memory.Bytes;
  const symbolic::Symbol *Measure = Room ? Room.folded().asSymbol() : nullptr;
  return !Room.sameValue(Bytes) || !Measure ||
         Measure->From != symbolic::Provenance::World;
}

void TextStorage::leftUnterminated(const Object &Memory, const ir::Node &At) {
  RawReads.insert_or_assign(&Memory,
                            Occasion{Eval.Stack.site(At), Eval.path()});
}

void TextStorage::died(const Object &Memory, const ir::Node &At) {
  Deaths.try_emplace(&Memory, Occasion{Eval.Stack.site(At), Eval.path()});
}

const Site *TextStorage::findOnPath(const Occasions &All,
                                    const Object &Memory) const {
  auto Found = All.find(&Memory);
  if (Found == All.end())
    return nullptr;
  const symbolic::Path &Now = Eval.path();
  return Now.ifAlso(Found->second.Reached) == Now ? Found->second.At : nullptr;
}

const Site *TextStorage::findRawRead(const Object &Memory) const {
  return findOnPath(RawReads, Memory);
}

const Site *TextStorage::findDeath(const Object &Memory) const {
  const Site *Death = findOnPath(Deaths, Memory);
  // A library may have moved the characters into another string.
  return Death && !Eval.Mem.isHeld(Memory, ir::TypeKind::Text) &&
                 !Eval.Mem.isHeld(Memory, ir::TypeKind::Sequence)
             ? Death
             : nullptr;
}

} // namespace ocltidy::models
