#include "checks/witness/Run.h"

using llvm::StringRef;

namespace ocltidy::witness {

/// Far past any memory, yet safe to add up.
static constexpr int64_t TooMuch = int64_t{1} << 48;

int64_t times(int64_t A, int64_t B) {
  int64_t Product = 0;
  return llvm::MulOverflow(A, B, Product) ? TooMuch
                                          : std::min(Product, TooMuch);
}

int64_t boxEnd(Triple Origin, Triple Region, int64_t RowPitch,
               int64_t SlicePitch) {
  int64_t Row = RowPitch ? RowPitch : Region[0];
  int64_t Slice = SlicePitch ? SlicePitch : times(Row, Region[1]);
  return Origin[0] + Region[0] + times(Origin[1] + Region[1] - 1, Row) +
         times(Origin[2] + Region[2] - 1, Slice);
}

int64_t Range::items() const {
  int64_t Items = 1;
  for (int64_t Side : Global)
    Items = times(Items, Side);
  return Items;
}

bool uses(const Event &Call, const Event &Creation) {
  return Call[Role::Memory].Made == &Creation ||
         Call[Role::Memory2].Made == &Creation ||
         llvm::any_of(Call.Arguments, [&](const Event *SetArg) {
           return SetArg && SetArg->Pointee.Made == &Creation;
         });
}

const std::string &Setting::name(const void *Key, unsigned Part,
                                 StringRef Hint) {
  auto [Entry, IsNew] = Names.try_emplace({Key, Part}, Hint.str());
  for (unsigned Count = 2; IsNew && !Taken.insert(Entry->second).second;)
    Entry->second = (Hint + "#" + llvm::Twine(Count++)).str();
  return Entry->second;
}

void Setting::refuse(const llvm::Twine &Why) {
  if (Refusal.empty())
    Refusal = Why.str();
}

Step &Run::add(StringRef Op, const Event *Call) {
  Step &Added = Steps.emplace_back().set("op", Op);
  if (!Call)
    return Added;
  if (const ir::Location &Loc = Call->Call->At->Loc; Loc.In) {
    Step At;
    At.set("file", Loc.In->Path).set("line", Loc.Line);
    Added.setValue("at", std::move(At.set("column", Loc.Column).Keys));
  }
  if (Test.Loss && Call == Test.Focus && !IsControl)
    Added.setValue("inject", true);
  if (const auto *Refused = Test.as<rules::RefusedValue>();
      Refused && Call == Test.Focus && !IsControl)
    Added.set("parameter", Refused->Parameter).set("value", Refused->Value);
  return Added;
}

Step &Run::addState(StringRef Object, StringRef What) {
  Shared.Symptom = "state";
  return add("state").set("object", Object).set("what", What);
}

void Run::addResult(Memory &Written) {
  if (!llvm::is_contained(Results, &Written))
    Results.push_back(&Written);
}

const Correction *Run::correction(const Event &Call, Role Is,
                                  unsigned Item) const {
  for (const Correction &Fix : Test.Corrections)
    if (Fix.Call == &Call && Fix.Is == Is && Fix.Item == Item)
      return &Fix;
  return nullptr;
}

bool Run::isCorrected(const Event &Call) const {
  return llvm::any_of(Test.Corrections,
                      [&](const Correction &Fix) { return Fix.Call == &Call; });
}

int64_t Run::checked(std::optional<int64_t> Number, int64_t Otherwise) {
  if (Number && (*Number < 0 || *Number > TooMuch)) {
    Shared.refuse("a size or an offset comes to " + llvm::Twine(*Number));
    return Otherwise;
  }
  return Number.value_or(Otherwise);
}

/// Whether \p Call makes or moves as many bytes as \p Creation allocates.
static bool coversAsMuchAs(const Event &Call, const Event &Creation) {
  auto StartsAtZero = [&](Role Is) { return !Call[Is] || Call[Is].V.isNull(); };
  return Creation.Does == Operation::CreateBuffer &&
         Call.Does != Operation::SetArg && StartsAtZero(Role::Offset) &&
         StartsAtZero(Role::Offset2) &&
         Call[Role::Size].quantity().sameValue(Creation[Role::Size].quantity());
}

int64_t Run::number(const Event &Call, Role Is, int64_t Otherwise) {
  const Operand &Given = Call[Is];
  if (const Correction *Fix = correction(Call, Is); Fix && IsControl)
    return checked(Shared.Values.of(Fix->Value), Otherwise);
  Shared.MadeUp |= Given && !Given.quantity();
  int64_t Number = checked(Shared.Values.of(Given.quantity()), Otherwise);
  // Whoever enlarges a buffer changes the same size wherever it is used.
  if (IsControl && Is == Role::Size)
    for (const Correction &Fix : Test.Corrections)
      if (Fix.Is == Is && coversAsMuchAs(Call, *Fix.Call))
        Number = std::max(Number, checked(Shared.Values.of(Fix.Value), 0));
  return Number;
}

int64_t Run::item(const Event &Call, Role Is, unsigned Item,
                  int64_t Otherwise) {
  if (const Correction *Fix = correction(Call, Is, Item); Fix && IsControl)
    return checked(Shared.Values.of(Fix->Value), Otherwise);
  // What lies past the program's numbers is not known, and seldom suits.
  constexpr int64_t FarOrigin = 9999;
  if (const auto *Unset = Test.as<rules::UnsetItem>();
      Unset && &Call == Test.Focus && Unset->Is == Is && Unset->Item == Item) {
    Shared.MadeUp = true;
    return IsControl ? Otherwise : Otherwise ? 0 : FarOrigin;
  }
  const trace::Extent &Array = Call.extent(Is);
  Quantity Given = Array.Items[Item].quantity();
  Shared.MadeUp |= Array.isGiven() && !Given;
  return checked(Shared.Values.of(Given), Otherwise);
}

int64_t Run::setting(const Event &Call, Role Is, int64_t Otherwise) {
  if (const auto *Refused = Test.as<rules::RefusedValue>();
      Refused && &Call == Test.Focus && Call[Is].constant() == Refused->Value)
    return Otherwise;
  if (correction(Call, Is) || Shared.Values.isSettled(Call[Is].quantity()))
    return number(Call, Is, Otherwise);
  Shared.MadeUp |= static_cast<bool>(Call[Is]);
  return Otherwise;
}

} // namespace ocltidy::witness
