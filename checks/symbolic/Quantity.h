// Integers as polynomials over symbols. A quantity remembers how it was
// written, with its sizeof factors and named constants, and has a folded form
// that holds only what is really unknown.

#ifndef OPENCL_TIDY_CHECKS_SYMBOLIC_QUANTITY_H
#define OPENCL_TIDY_CHECKS_SYMBOLIC_QUANTITY_H

#include "checks/ir/Module.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/SmallVector.h"
#include <deque>
#include <map>
#include <optional>
#include <unordered_map>

namespace ocltidy::symbolic {

class Algebra;
struct Polynomial;
struct Symbol;

struct Term {
  int64_t Coefficient = 1;
  /// Oldest first; a power repeats its symbol.
  llvm::SmallVector<const Symbol *, 3> Factors;

  bool operator==(const Term &) const = default;
};

/// What occurs in a quantity, at any depth.
enum Trait : uint8_t {
  HasChoice = 1 << 0,
  HasRanged = 1 << 1,
  HasSizeOf = 1 << 2,
  /// Depends on something that the program knows and the analysis lost.
  Imprecise = 1 << 3,
  /// Depends on an input other than the number of command-line arguments.
  HasInput = 1 << 4,
};

/// Interned: equal quantities are the same pointer. May be null.
class Quantity {
public:
  Quantity() = default;
  explicit Quantity(const Polynomial *P) : P(P) {}

  explicit operator bool() const { return P != nullptr; }
  bool operator==(const Quantity &) const = default;
  const Polynomial *get() const { return P; }
  const Polynomial *operator->() const { return P; }

  Algebra &algebra() const;
  llvm::ArrayRef<Term> terms() const;
  Quantity folded() const;
  /// The number that it folds to, if any.
  std::optional<int64_t> constant() const;
  bool is(int64_t Number) const { return constant() == Number; }
  /// Whether it is written with no symbol at all.
  bool isLiteral() const;
  bool has(Trait T) const;
  /// The symbol that it consists of, if it is just that.
  const Symbol *asSymbol() const;
  bool sameValue(Quantity Other) const {
    return P && Other && folded() == Other.folded();
  }

private:
  const Polynomial *P = nullptr;
};

Quantity operator+(Quantity A, Quantity B);
Quantity operator-(Quantity A, Quantity B);
Quantity operator*(Quantity A, Quantity B);
Quantity operator+(Quantity A, int64_t B);
Quantity operator-(Quantity A, int64_t B);
Quantity operator*(Quantity A, int64_t B);

/// \p A divided by \p B where that leaves no remainder as written, else null.
Quantity divideExactly(Quantity A, Quantity B);

/// A folded quantity compared with zero.
struct Condition {
  enum Relation : uint8_t { NonNegative, Zero, NonZero };
  Quantity Q;
  Relation Is = NonZero;

  bool operator==(const Condition &) const = default;
  Condition operator!() const;
  std::optional<bool> constant() const;
};

/// Who chooses the value of an input.
enum class Provenance : uint8_t {
  /// A user, a file or a device, who may choose any.
  World,
  /// Code that calls the entry point, and may keep a contract of its own.
  Caller,
  /// A function that is out of view.
  UnknownCode,
};

struct Symbol {
  enum SymbolKind : uint8_t {
    Input,         ///< Comes from outside: a parameter, a file, a device.
    ArgumentCount, ///< main's argc, of which every value is feasible.
    Forgotten,     ///< Computed by the program in a way that was not followed.
    Ranged,        ///< Takes every value that the path allows: a loop's pass.
    Named,         ///< A constant with an identity; Left is its value.
    SizeOf,        ///< Of Subject; Left is its value.
    Quotient,      ///< Left / Right.
    Choice,        ///< If ? Left : Right.
    Operation,     ///< Left Operator Right, which has no polynomial form.
  };

  SymbolKind Kind = Input;
  ir::Op Operator = ir::Op::Unknown;
  uint8_t Traits = 0;
  uint8_t Depth = 0;
  /// Symbols are numbered as they are made.
  unsigned Id = 0;
  int64_t Min = INT64_MIN;
  int64_t Max = INT64_MAX;
  Quantity Left, Right;
  Condition If;
  const ir::Type *Subject = nullptr;
  Quantity Self, Folded;
  /// For messages: a name, or else the expression that first gave it.
  mutable llvm::StringRef Name;
  mutable const ir::Node *Source = nullptr;
  /// Ranged: a loop may be left before it takes its last value.
  mutable bool EndsEarly = false;
  /// Input: it is a factor of a size in bytes that the program tests for zero.
  mutable bool IsSize = false;
  mutable Provenance From = Provenance::World;
  /// Input: the first result of the same call, which it may well repeat.
  mutable const Symbol *Twin = nullptr;

  bool isFree() const { return Kind <= Ranged; }
};

struct Polynomial {
  Algebra *Owner = nullptr;
  /// In a fixed order, with the constant first.
  llvm::SmallVector<Term, 1> Terms;
  const Polynomial *Folded = nullptr;
  uint8_t Traits = 0;
  uint8_t Depth = 0;
  /// The highest Id of a symbol in it.
  unsigned Newest = 0;
  /// The constant term.
  int64_t Constant = 0;
  /// The other terms; null when there are none.
  const Polynomial *Variable = nullptr;
  const Polynomial *SameHash = nullptr;
};

inline Algebra &Quantity::algebra() const { return *P->Owner; }
inline llvm::ArrayRef<Term> Quantity::terms() const { return P->Terms; }
inline Quantity Quantity::folded() const { return Quantity(P->Folded); }
inline bool Quantity::isLiteral() const { return !P->Variable; }
inline bool Quantity::has(Trait T) const { return (P->Traits & T) != 0; }
inline std::optional<int64_t> Quantity::constant() const {
  if (!P || P->Folded->Variable)
    return std::nullopt;
  return P->Folded->Constant;
}

/// Makes and owns quantities. What grows too large or overflows becomes a new
/// Forgotten symbol, so every operation takes bounded time.
class Algebra {
public:
  Algebra() = default;
  Algebra(const Algebra &) = delete;
  Algebra &operator=(const Algebra &) = delete;

  Quantity number(int64_t Value);
  Quantity fresh(Symbol::SymbolKind Kind, int64_t Min = INT64_MIN,
                 int64_t Max = INT64_MAX);
  /// A constant that is told apart from all others of its value.
  Quantity named(llvm::StringRef Name, int64_t Value);
  /// The same, but shared by all uses of the name: a macro or an enumerator.
  Quantity sharedConstant(llvm::StringRef Name, int64_t Value);
  /// \p Subject is null for offsetof.
  Quantity sizeOf(const ir::Type *Subject, int64_t Bytes);
  Quantity sizeOf(const ir::Type &Subject) {
    return sizeOf(&Subject, static_cast<int64_t>(Subject.Size));
  }
  Quantity sum(llvm::SmallVectorImpl<Term> &Terms);
  Quantity term(const Term &Single);
  /// Rounds toward zero; what is divided is taken to be at least zero.
  Quantity quotient(Quantity A, Quantity B);
  /// Any of the operators from Add to BitXor.
  Quantity apply(ir::Op Operator, Quantity A, Quantity B);
  /// \p A modulo \p B as one symbol, which only a message has use for.
  Quantity remainder(Quantity A, Quantity B);
  Quantity choice(Condition If, Quantity Then, Quantity Else);

  Condition always(bool Truth) { return {number(Truth), Condition::NonZero}; }
  Condition unknownCondition();
  Condition condition(Quantity Q, Condition::Relation Is);
  /// Any of the operators from Less to NotEqual.
  Condition compare(ir::Op Operator, Quantity A, Quantity B);
  Condition select(Condition If, Condition Then, Condition Else);
  Condition both(Condition A, Condition B) {
    return select(A, B, always(false));
  }
  /// 1 where \p C holds, else 0.
  Quantity truth(Condition C);

  /// Replaces each symbol for which \p Replace is not null, at any depth.
  Quantity rewrite(Quantity Q,
                   llvm::function_ref<Quantity(const Symbol &)> Replace);

  /// \p Q, of another algebra, in this one. \p Copies holds what each of its
  /// free or named symbols is here, and \p Names their names.
  Quantity adopt(Quantity Q,
                 llvm::DenseMap<const Symbol *, const Symbol *> &Copies,
                 llvm::StringSaver &Names);

  unsigned symbolCount() const { return Symbols.size(); }

private:
  Quantity intern(llvm::ArrayRef<Term> Terms);
  Symbol &add(Symbol Made);
  Quantity derived(Symbol Made);
  Quantity fold(const Symbol &Made);
  Quantity rebuild(const Symbol &Old,
                   llvm::function_ref<Quantity(const Symbol &)> Replace);
  Quantity adopt(const Symbol &Foreign,
                 llvm::DenseMap<const Symbol *, const Symbol *> &Copies,
                 llvm::StringSaver &Names);
  std::optional<Condition> splitOnChoice(Quantity Q, Condition::Relation Is);

  using DerivedKey = std::tuple<unsigned, const Polynomial *,
                                const Polynomial *, const Polynomial *>;
  std::deque<Symbol> Symbols;
  std::deque<Polynomial> Polynomials;
  llvm::DenseMap<size_t, const Polynomial *> Interned;
  std::unordered_map<int64_t, const Polynomial *> Numbers;
  llvm::DenseMap<DerivedKey, Quantity> Derived;
  std::map<std::pair<llvm::StringRef, int64_t>, Quantity> Constants, Sizes;
};

/// Calls \p Visit once for each symbol in \p Q, at any depth.
void forEachSymbol(Quantity Q, llvm::function_ref<void(const Symbol &)> Visit);

/// Lets \p Source spell \p Q, if that is a symbol that nothing else spells.
void attribute(Quantity Q, const ir::Node &Source);
/// Whether spell() has the program's own words for all of \p Q.
bool isSpellable(Quantity Q);
/// \p Q as source code would write it.
std::string spell(Quantity Q);

} // namespace ocltidy::symbolic

#endif
