#include "checks/symbolic/Model.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/MathExtras.h"

namespace ocltidy::symbolic {

/// Odd and unrelated, so that no coincidence hides a slip.
static constexpr int64_t FirstChoices[] = {13, 7, 5, 11, 3};

Model::Model(const Scenario &Here, llvm::ArrayRef<Quantity> Wanted,
             llvm::ArrayRef<Condition> Also)
    : Here(Here), Conditions(Also) {
  auto Add = [&](Quantity Q) {
    forEachSymbol(Here(Q).folded(), [&](const Symbol &S) {
      if (!S.isFree() || Values.contains(&S))
        return;
      auto [Min, Max] = Here.path().bounds(S.Self);
      int64_t Value =
          S.Kind == Symbol::Ranged || S.Kind == Symbol::ArgumentCount
              ? 1
              : FirstChoices[Values.size() % std::size(FirstChoices)];
      Values[&S] = std::min(std::max(Value, Min), Max);
    });
  };
  for (Quantity Q : Wanted)
    if (Q)
      Add(Q);
  for (Condition C : Also)
    Add(C.Q);
  // A fact matters if it shares a symbol with what is wanted, or with a fact
  // that does.
  llvm::SmallVector<const Fact *> Facts = Here.path().facts();
  for (unsigned Round = 0; Round < 2; ++Round)
    llvm::erase_if(Facts, [&](const Fact *F) {
      bool Shares = false;
      forEachSymbol(Here(F->Holds.Q).folded(),
                    [&](const Symbol &S) { Shares |= Values.contains(&S); });
      if (Shares) {
        Conditions.push_back(F->Holds);
        Add(F->Holds.Q);
      }
      return Shares;
    });
  for (bool Improved = true; Improved;)
    Improved = llvm::any_of(
        Conditions, [&](Condition C) { return !holds(C) && improve(C); });
}

/// Changes one symbol of \p Broken so that fewer conditions fail.
bool Model::improve(Condition Broken) {
  unsigned Before = violations();
  llvm::SmallVector<const Symbol *> Free;
  forEachSymbol(Here(Broken.Q).folded(), [&](const Symbol &S) {
    if (S.isFree())
      Free.push_back(&S);
  });
  int64_t Gap =
      std::clamp<int64_t>(evaluate(Broken.Q).value_or(0), -(1 << 30), 1 << 30);
  for (const Symbol *S : Free) {
    int64_t Old = Values.lookup(S);
    int64_t Near = std::clamp<int64_t>(Old, -(1 << 30), 1 << 30);
    for (int64_t New : std::initializer_list<int64_t>{
             Near + Gap, Near - Gap, Near + 1, 2, 4, 8, 16, 1, 33, 64, 100, 256,
             1000, 1024, 4096, 65536, 0}) {
      Values[S] = New;
      if (New >= S->Min && New <= S->Max && violations() < Before)
        return true;
    }
    Values[S] = Old;
  }
  return false;
}

unsigned Model::violations() const {
  return llvm::count_if(Conditions, [&](Condition C) { return !holds(C); });
}

bool Model::holds(Condition C) const { return truthOf(C) == true; }

std::optional<bool> Model::truthOf(Condition C) const {
  std::optional<int64_t> Value = evaluate(C.Q);
  if (!Value)
    return std::nullopt;
  return Condition{C.Q.algebra().number(*Value), C.Is}.constant();
}

std::optional<int64_t> Model::evaluate(const Symbol &S) const {
  if (S.isFree()) {
    if (Quantity Fixed = Here.fixed(S))
      return evaluate(Fixed);
    const auto *Chosen = Values.find(&S);
    if (Chosen != Values.end())
      return Chosen->second;
    return S.Kind == Symbol::ArgumentCount
               ? 1
               : std::clamp(FirstChoices[0], S.Min, S.Max);
  }
  if (S.Kind == Symbol::Choice) {
    std::optional<bool> Taken = Here.path().decide(S.If);
    if (!Taken)
      Taken = truthOf(S.If);
    return Taken ? evaluate(*Taken ? S.Left : S.Right) : std::nullopt;
  }
  std::optional<int64_t> Left = evaluate(S.Left), Right = evaluate(S.Right);
  if (!Left || !Right)
    return std::nullopt;
  Algebra &Math = S.Self.algebra();
  return Math.apply(S.Operator, Math.number(*Left), Math.number(*Right))
      .constant();
}

std::optional<int64_t> Model::evaluate(Quantity Q) const {
  int64_t Total = 0;
  for (const Term &T : Q.folded().terms()) {
    int64_t Product = T.Coefficient;
    for (const Symbol *Factor : T.Factors) {
      std::optional<int64_t> Value = evaluate(*Factor);
      if (!Value || llvm::MulOverflow(Product, *Value, Product))
        return std::nullopt;
    }
    if (llvm::AddOverflow(Total, Product, Total))
      return std::nullopt;
  }
  return Total;
}

} // namespace ocltidy::symbolic
