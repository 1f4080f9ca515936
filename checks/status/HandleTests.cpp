#include "checks/status/HandleTests.h"
#include "checks/ir/Spelling.h"

using ocltidy::ir::Op;

namespace ocltidy::status {

static std::string localKey(int64_t Index) {
  return "#" + std::to_string(Index);
}

/// The variable or field that \p E reads or designates; arrays count as one.
static std::string placeOf(const ir::Node &E) {
  switch (E.Kind) {
  case Op::Local:
    return localKey(E.Value);
  case Op::Global:
  case Op::Member:
    return program::keyOf(E).str();
  case Op::Load:
  case Op::Cast:
  case Op::Deref:
  case Op::Index:
  case Op::Decay:
  case Op::AddressOf:
  case Op::Temporary:
  case Op::Assign:
    return placeOf(E[0]);
  case Op::Call:
    return program::onlyInspects(E.Target->Name) && !E.Operands.empty()
               ? placeOf(E[0])
               : "";
  default:
    return "";
  }
}

const llvm::StringSet<> &HandleTests::testedIn(const program::FunctionInfo &In,
                                               unsigned Depth) {
  auto [Slot, New] = Tested.try_emplace(&In);
  llvm::StringSet<> &Keys = Slot->second;
  if (!New)
    return Keys;
  auto Add = [&](const ir::Node &E) {
    if (E.Ty->Kind >= ir::TypeKind::Pointer)
      Keys.insert(placeOf(E));
  };
  ir::walk(*In.Code->Body, [&](const ir::Node &Part) {
    switch (Part.Kind) {
    case Op::If:
    case Op::Loop:
    case Op::Conditional:
    case Op::Not:
    case Op::Return:
    case Op::Declare:
      return Add(Part[0]);
    case Op::Assign:
    case Op::Initialize:
      return Add(Part[1]);
    case Op::And:
    case Op::Or:
    case Op::Equal:
    case Op::NotEqual:
    case Op::InitList:
      for (const ir::Node *Operand : Part.Operands)
        Add(*Operand);
      return;
    case Op::Call:
    case Op::IndirectCall:
      break;
    default:
      return;
    }
    auto [Api, Body] = Code.target(*Part.Target);
    if (Api ||
        (Part.Target->Library && !Part.Target->Name.contains("push_back")))
      return;
    for (auto [Position, Arg] : llvm::enumerate(Part.arguments())) {
      auto Index = static_cast<int64_t>(Position + Part.Target->Constructor);
      if (Arg->Ty->Kind < ir::TypeKind::Pointer)
        continue;
      if (!Body || Depth > 8 ||
          testedIn(*Body, Depth + 1).contains(localKey(Index)))
        Add(*Arg);
    }
  });
  return Keys;
}

bool HandleTests::mayBeTested(const program::FunctionInfo &In,
                              const ir::Node &Place) {
  std::string Key = placeOf(Place);
  if (Key.empty() || testedIn(In, 0).contains(Key))
    return true;
  if (Key.front() == '#') {
    // What goes through a parameter reaches the caller.
    int64_t Index = std::stoll(Key.substr(1));
    const ir::Type &Ty = *In.Code->Locals[Index].Ty;
    return !Place.is(Op::Local) &&
           (Index < In.Code->ParamCount || Ty.is(ir::TypeKind::Reference));
  }
  if (!Anywhere) {
    Anywhere.emplace();
    for (const program::FunctionInfo &Function : Code.functions())
      for (llvm::StringRef Other : testedIn(Function, 0).keys())
        Anywhere->insert(Other);
  }
  const std::optional<program::PlaceUse> &Elsewhere =
      Code.stores(Key).Elsewhere;
  return Anywhere->contains(Key) || (Elsewhere && Elsewhere->Tested);
}

} // namespace ocltidy::status
