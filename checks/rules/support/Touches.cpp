#include "checks/rules/support/Touches.h"

namespace ocltidy::rules {

Path Touch::within(Path Reached) const {
  if (!By)
    return Reached;
  llvm::SmallVector<const symbolic::Fact *> Guards =
      By->Reached.facts(&Call->Reached);
  for (const symbolic::Fact *F : llvm::reverse(Guards))
    Reached = Reached.with(F->Holds);
  return Reached;
}

static void add(llvm::SmallVectorImpl<Touch> &To, const Operand &Handle,
                Touch Made) {
  const Operand *Whole = &Handle;
  if (Handle.Made && Handle.Made->Does == Operation::CreateSubBuffer) {
    Quantity Origin = (*Handle.Made)[Role::Offset].quantity();
    if (!Origin || !Handle.creation())
      return;
    Made.Begin = Made.Begin + Origin;
    Made.End = Made.End + Origin;
    Whole = &(*Handle.Made)[Role::Memory];
  }
  Made.Memory = Whole->V.is(Value::Handle) ? Whole->V.Target : nullptr;
  if (Made.Memory)
    To.push_back(Made);
}

static bool isCertain(const Access &By, const Event &Launch) {
  return !By.DependsOnData &&
         llvm::none_of(By.Reached.facts(&Launch.Reached),
                       [](const symbolic::Fact *F) {
                         return F->Holds.Q.has(symbolic::Imprecise);
                       });
}

static void addKernels(llvm::SmallVectorImpl<Touch> &To, const Event &Launch) {
  symbolic::Algebra &Math = Launch.Reached.algebra();
  llvm::SmallDenseSet<unsigned, 8> Shown;
  auto Add = [&](const Access &By, Quantity Begin, int64_t Bytes) {
    const Event *SetArg = Launch.Arguments[By.Param];
    if (SetArg && isCertain(By, Launch) &&
        Shown.insert(2 * By.Param + By.Writes).second)
      add(To, SetArg->Pointee,
          {&Launch, nullptr, Begin, Begin + Bytes, By.Writes, &By});
  };
  for (const Access &By : Launch.Run->Accesses)
    Add(By, By.Offset, static_cast<int64_t>(By.Bytes));
  for (const binding::PixelAccess &By : Launch.Run->Pixels)
    Add(By,
        Launch.extent(Role::GlobalOffset).isGiven()
            ? Math.fresh(symbolic::Symbol::Forgotten)
            : Math.number(0),
        1);
}

llvm::SmallVector<Touch, 2> findTouches(const Event &Call) {
  llvm::SmallVector<Touch, 2> Found;
  if (Call.Api->onlyRecords() || Call.Api->Described)
    return Found;
  auto Side = [&](Role Is, Role Offset, Role Origin, bool Writes) {
    Quantity Begin = Call[Offset].quantity(),
             Size = Call[Role::Size].quantity();
    if (Call[Role::Region]) {
      auto IsZero = [](const Operand &Item) { return Item.V.isNull(); };
      if (Call[Origin] && llvm::all_of(Call.extent(Origin).Items, IsZero))
        Begin = Call.Reached.algebra().number(0);
      Size = Call.Reached.algebra().number(1);
    }
    if (Begin && Size)
      add(Found, Call[Is], {&Call, nullptr, Begin, Begin + Size, Writes});
  };
  std::optional<int64_t> Flags = Call[Role::Flags].constant();
  switch (Call.Does) {
  case Operation::Launch:
    if (Call.Run)
      addKernels(Found, Call);
    break;
  case Operation::Copy:
    Side(Role::Memory2, Role::Offset2, Role::Origin2, /*Writes=*/true);
    [[fallthrough]];
  case Operation::Read:
    Side(Role::Memory, Role::Offset, Role::Origin, /*Writes=*/false);
    break;
  case Operation::Map:
    if (Flags)
      Side(Role::Memory, Role::Offset, Role::Origin, *Flags != api::MapRead);
    break;
  case Operation::Write:
  case Operation::Fill:
    Side(Role::Memory, Role::Offset, Role::Origin, /*Writes=*/true);
    break;
  default:
    break;
  }
  return Found;
}

bool mayBe(const Operand &Given, const Object &Handle) {
  bool May = false;
  eval::forEachLeaf(Given.V, [&](const Value &One) {
    if (!One.is(Value::Handle)) {
      May |= One.is(Value::Unknown);
      return;
    }
    // What the entry point was given is older than what it makes.
    const Object &Other = *One.Target;
    bool IsOlder = Other.Default.Kind == eval::Filler::Input &&
                   Handle.Kind == Object::Handle && !Handle.Recalled;
    May |= &Other == &Handle || (Other.Kind == Object::Foreign && !IsOlder &&
                                 Other.HandleKind == Handle.HandleKind);
  });
  return Given && May;
}

static bool mayBePartOf(const Operand &Given, const Object &Memory) {
  return mayBe(Given, Memory) ||
         (Given.Made && Given.Made->Does == Operation::CreateSubBuffer &&
          mayBe((*Given.Made)[Role::Memory], Memory));
}

static bool kernelMayWrite(const Event &Launch, const Object &Memory) {
  if (!Launch.Kernel || !Launch.Kernel->Function)
    return true;
  for (auto [SetArg, Param, Use] :
       llvm::zip(Launch.Arguments, Launch.Kernel->params(),
                 Launch.Kernel->summary().Parameters)) {
    bool TakesMemory = Param.Ty->Uncertain ||
                       Param.Ty->Space == ir::AddressSpace::Global ||
                       Param.Ty->Handle == ir::HandleKind::Memory;
    if (!TakesMemory || !Use.Writes ||
        (SetArg && (SetArg->Does == Operation::SetArgSvm ||
                    (*SetArg)[Role::Host].V.isNull())))
      continue;
    if (!SetArg || !SetArg->Pointee || SetArg->Pointee.V.is(Value::Pointer) ||
        (SetArg->Pointee.V.is(Value::Integer) && !SetArg->Pointee.V.isNull()) ||
        mayBePartOf(SetArg->Pointee, Memory))
      return true;
  }
  return false;
}

bool mayWrite(const Event &Call, const Object &Memory) {
  switch (Call.Does) {
  case Operation::Launch:
    return kernelMayWrite(Call, Memory);
  case Operation::Copy:
    return mayBePartOf(Call[Role::Memory2], Memory);
  case Operation::Map:
    return Call[Role::Flags].constant() != api::MapRead &&
           mayBePartOf(Call[Role::Memory], Memory);
  case Operation::Write:
  case Operation::Fill:
    return mayBePartOf(Call[Role::Memory], Memory);
  case Operation::CreateImage:
  case Operation::Other:
    // An image may be made over a buffer.
    return Call.Api->Name.contains("NativeKernel") ||
           mayBePartOf(Call[Role::Memory], Memory) ||
           (Call[Role::Descriptor] && !Call.other("mem_object")) ||
           llvm::any_of(Call.Others, [&](const Operand &Given) {
             return (Given.V.is(Value::Handle) || Given.Name == "mem_object") &&
                    mayBePartOf(Given, Memory);
           });
  default:
    return false;
  }
}

} // namespace ocltidy::rules
