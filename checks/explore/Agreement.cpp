#include "checks/explore/Agreement.h"
#include "checks/ir/Spelling.h"

using llvm::StringRef;
using namespace ocltidy::models;

namespace ocltidy::explore {

/// Whether the call of \p Lent may store through the address that it is given.
static bool mayStore(summary::Summaries &Known,
                     const program::StoreSites::Loan &Lent) {
  const ir::Node &Call = *Lent.Call;
  const summary::Effects &Does = Known.ofCall(*Lent.Home, Call);
  return Does.Paths.lookup(summary::AccessPath::argument(
             Lent.Operand + Call.Target->Constructor)) &
         (summary::Writes | summary::Escapes);
}

namespace {

class Agreement {
public:
  Agreement(const Knowledge &Lasting, StringRef Key, const Position &Wanted,
            llvm::ArrayRef<const SeenStores *> Seen)
      : Lasting(Lasting), Key(Key), Wanted(Wanted), Seen(Seen) {}

  std::optional<Definition> find() const;

private:
  bool areLoansAccountedFor(StringRef Lent) const;
  bool isOuterFixed() const;
  std::optional<Definition>
  agreeOnValue(llvm::ArrayRef<const Definition *> All) const;
  std::optional<Definition>
  agreeOnProportion(llvm::ArrayRef<const Definition *> All) const;

  const Knowledge &Lasting;
  StringRef Key;
  const Position &Wanted;
  llvm::ArrayRef<const SeenStores *> Seen;
};

} // namespace

bool Agreement::areLoansAccountedFor(StringRef Lent) const {
  return llvm::all_of(
      Lasting.Code.stores(Lent).Loans,
      [&](const program::StoreSites::Loan &One) {
        // What a container puts at a known place has a definition. The rest of
        // the library may move elements unseen.
        const ir::Callee &Borrower = *One.Call->Target;
        if (Wanted.IsElement && Borrower.Library)
          return Borrower.Name.ends_with("free") ||
                 (Wanted.Offset && Borrower.Method &&
                  llvm::is_contained({"push_back", "emplace", "try_emplace",
                                      "insert_or_assign", "resize", "clear"},
                                     ir::unqualified(Borrower.Name)));
        return llvm::any_of(Seen,
                            [&](const SeenStores *SetUp) {
                              return SetUp->FollowedCalls.contains(One.Call);
                            }) ||
               !mayStore(Lasting.Summaries, One);
      });
}

/// Whether no other record is ever copied over the one that is wanted.
bool Agreement::isOuterFixed() const {
  if (!Wanted.Outer)
    return false;
  const program::StoreSites &Sites = Lasting.Code.stores(Wanted.outerKey());
  return !(Sites.Elsewhere &&
           (Sites.Elsewhere->Stores || Sites.Elsewhere->Lent)) &&
         llvm::all_of(Sites.Stores,
                      [](const ir::Node *Store) {
                        return Store->is(ir::Op::Initialize) &&
                               (*Store)[1].is(ir::Op::Call) &&
                               (*Store)[1].Target->Constructor;
                      }) &&
         areLoansAccountedFor(Wanted.outerKey());
}

std::optional<Definition>
Agreement::agreeOnValue(llvm::ArrayRef<const Definition *> All) const {
  Definition Agreed = *All.front();
  for (const Definition *One : All) {
    if (One->Identity.empty())
      return std::nullopt;
    if (One->At.outerKey() != Agreed.At.outerKey())
      Agreed.At.Outer = nullptr;
    if (One->Identity == All.front()->Identity)
      continue;
    // Such as the builds of one kernel for two precisions.
    Agreed.Kernel = Agreed.Kernel && One->Kernel
                        ? Lasting.Binder.common(*Agreed.Kernel, *One->Kernel)
                        : nullptr;
    if (!Agreed.Kernel)
      return std::nullopt;
  }
  return Agreed;
}

std::optional<Definition>
Agreement::agreeOnProportion(llvm::ArrayRef<const Definition *> All) const {
  for (const Proportion &Rule : All.front()->Proportions) {
    llvm::DenseSet<const ir::Node *> Paired;
    bool IsKept = llvm::all_of(All, [&](const Definition *One) {
      auto Same = llvm::find_if(One->Proportions, [&](const Proportion &Other) {
        return Other.Identity == Rule.Identity;
      });
      if (Same != One->Proportions.end())
        Paired.insert(Same->Stores.begin(), Same->Stores.end());
      return Same != One->Proportions.end();
    });
    auto ChangesOnlyWithBuffer = [&](const ir::Field *Count) {
      const program::StoreSites &Sites = Lasting.Code.stores(Count->Key);
      return !Sites.Exposed &&
             !(Sites.Elsewhere &&
               (Sites.Elsewhere->Written || Sites.Elsewhere->Lent)) &&
             llvm::all_of(Sites.Stores, [&](const ir::Node *Store) {
               return Paired.contains(Store);
             });
    };
    if (IsKept && llvm::all_of(Rule.Counts, ChangesOnlyWithBuffer))
      return Definition{
          .Key = Key, .Holds = All.front()->Holds, .Proportions = {Rule}};
  }
  return std::nullopt;
}

std::optional<Definition> Agreement::find() const {
  Position Anywhere = Wanted;
  Anywhere.Outer = nullptr;
  llvm::SmallVector<const Definition *> All;
  llvm::DenseSet<const ir::Node *> Evaluated;
  for (const SeenStores *SetUp : Seen)
    for (const Definition &One : SetUp->Definitions) {
      if (One.Key == Key)
        Evaluated.insert(One.Store);
      if (One.Key == Key && One.At.mayBe(Anywhere))
        All.push_back(&One);
    }
  // A store that no evaluation reached could store anything.
  if (All.empty() ||
      !llvm::all_of(
          Lasting.Code.stores(Key).Stores,
          [&](const ir::Node *Store) { return Evaluated.contains(Store); }) ||
      !areLoansAccountedFor(Key))
    return std::nullopt;

  llvm::SmallVector<const Definition *> Own(All);
  if (isOuterFixed())
    llvm::erase_if(
        Own, [&](const Definition *One) { return !One->At.mayBe(Wanted); });
  std::optional<Definition> Agreed =
      Own.empty() ? std::nullopt : agreeOnValue(Own);
  // A count that several places store is tied to the buffer by nothing else.
  std::optional<Definition> Scaled = agreeOnProportion(All);
  const Event *Made = Agreed ? Lasting.creation(Agreed->Holds) : nullptr;
  if (!Agreed ||
      (Scaled && Made && !(*Made)[Role::Size].constant() &&
       llvm::any_of(Scaled->Proportions.front().Counts,
                    [&](const ir::Field *Count) {
                      return Lasting.Code.stores(Count->Key).Stores.size() > 1;
                    })))
    return Scaled;
  if (!isOuterFixed())
    Agreed->At.Outer = nullptr;
  return Agreed;
}

std::optional<Definition> agreeOn(const Knowledge &Lasting, StringRef Key,
                                  const Position &Wanted,
                                  llvm::ArrayRef<const SeenStores *> Seen) {
  return Agreement(Lasting, Key, Wanted, Seen).find();
}

} // namespace ocltidy::explore
