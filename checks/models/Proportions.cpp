#include "checks/models/Proportions.h"
#include "checks/models/Elements.h"
#include "llvm/Support/FormatVariadic.h"

namespace ocltidy::models {

/// The counts of a record are tried in pairs.
static constexpr size_t MaxCounts = 8;

static Value recordOf(const Value &Pointer) {
  return {.Kind = Value::Pointer,
          .Q = Pointer.Q - static_cast<int64_t>(Pointer.Member->Offset),
          .Target = Pointer.Target};
}

void ProportionFinder::stored(const Value &Pointer, const Value &New,
                              const ir::Node &Store) {
  assert(Pointer.Member && "only a member has others beside it");
  const ir::Type &Ty = *Pointer.Member->Ty;
  if (Ty.Handle == ir::HandleKind::Memory ||
      (Ty.is(ir::TypeKind::Integer) && Ty.Size >= 4))
    Logs[Pointer.Member->Key].push_back({recordOf(Pointer), Pointer.Member,
                                         Eval.Mem.resolve(New), &Store,
                                         Eval.path()});
}

std::optional<Proportion>
ProportionFinder::relate(const Log &Buffers,
                         llvm::ArrayRef<const Log *> Counts) const {
  Proportion Found;
  std::string Names;
  for (const Log *Count : Counts) {
    Found.Counts.push_back(Count->front().Member);
    Names += Count->front().Member->Key;
  }
  for (auto [Index, Buffer] : llvm::enumerate(Buffers)) {
    const Event *Made = Known.creation(Buffer.New);
    if (!Made || Made->Does != Operation::CreateBuffer ||
        !(*Made)[Role::Size].quantity())
      return std::nullopt;
    Quantity Product = Eval.Math.number(1),
             Size = (*Made)[Role::Size].quantity();
    for (const Log *Count : Counts) {
      Product = Product * (*Count)[Index].New.Q;
      Found.Stores.push_back((*Count)[Index].At);
    }
    Quantity Unit = Product.is(0) ? Quantity() : divideExactly(Size, Product);
    if (Unit.constant().value_or(0) <= 0)
      return std::nullopt;
    std::string Identity = llvm::formatv(
        "{0} {1}={2} {3}", Names, symbolic::spell(Unit), *Unit.constant(),
        (*Made)[Role::Flags].constant().value_or(-1));
    if (Index > 0 && Identity != Found.Identity)
      return std::nullopt;
    Found.Unit = Value::integer(Unit);
    Found.Identity = Identity;
  }
  return Found;
}

std::vector<Proportion> ProportionFinder::find(llvm::StringRef Key) const {
  const auto *Own = Logs.find(Key);
  if (Own == Logs.end() || !Known.creation(Own->second.front().New))
    return {};
  auto GoTogether = [](const MemberStore &Buffer, const MemberStore &Count) {
    return Count.New.is(Value::Integer) && Buffer.Record.sameAs(Count.Record) &&
           Buffer.Reached == Count.Reached;
  };
  llvm::SmallVector<const Log *> Counts;
  for (const auto &[Other, Stores] : Logs)
    if (Counts.size() < MaxCounts &&
        Other.rsplit('.').first == Key.rsplit('.').first &&
        llvm::equal(Own->second, Stores, GoTogether))
      Counts.push_back(&Stores);
  llvm::sort(Counts, [](const Log *A, const Log *B) {
    return A->front().Member->Offset < B->front().Member->Offset;
  });

  std::vector<Proportion> All;
  auto Try = [&](llvm::ArrayRef<const Log *> Factors) {
    if (std::optional<Proportion> Found = relate(Own->second, Factors))
      All.push_back(std::move(*Found));
  };
  for (auto [Index, First] : llvm::enumerate(Counts)) {
    Try(First);
    for (const Log *Second : llvm::drop_begin(Counts, Index))
      Try({First, Second});
  }
  return All;
}

std::optional<Value>
ProportionFinder::recall(const Value &Pointer, const ir::Type &Ty,
                         const eval::Filler &Fill, const Proportion &Rule,
                         Quantity Unit, const Event &Model) {
  if (Fill.Kind < eval::Filler::Input)
    return std::nullopt;
  Quantity Size = Unit;
  for (const ir::Field *Count : Rule.Counts) {
    Value Member = Eval.World.member(recordOf(Pointer), *Count);
    auto Found =
        Eval.Mem.find(*Member.Target, eval::Place::of(Member, *Count->Ty));
    const auto *Same = std::get_if<eval::Filler>(&Found);
    if (!Same || Same->Id != Fill.Id)
      return std::nullopt;
    Size = Size * Eval.Operators.integer(Eval.Access.peek(Member, *Count->Ty));
  }
  Value Buffer =
      Eval.World.filled(Fill, eval::Place::of(Pointer, Ty), Ty, nullptr);
  if (!Buffer.is(Value::Handle) || Known.creation(Buffer))
    return Buffer;
  Event &Made = Known.Events.emplace_back(Model);
  Made.Operands[Role::Size].V = Value::integer(Size);
  Made.Operands.erase(Role::Host);
  Made.Host = {};
  return oneLike(Made, Buffer, Known);
}

} // namespace ocltidy::models
