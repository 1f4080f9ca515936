#include "checks/witness/Elements.h"
#include <cmath>

using ocltidy::ir::TypeKind;

namespace json = llvm::json;

namespace ocltidy::witness {

/// A probe kernel reads one scalar for each, and the first few show a shift.
static constexpr size_t MaxLeaves = 32, MaxLeavesOfArray = 4;
/// Keeps a findings file readable; longer data become a pattern.
static constexpr int64_t MaxListedScalars = 256;

int64_t sizeOf(const ir::Type *Ty) {
  return Ty && Ty->Size ? static_cast<int64_t>(Ty->Size) : 1;
}

std::string exactName(const ir::Type *Ty) {
  if (!Ty)
    return "";
  if (Ty->is(TypeKind::Vector)) {
    std::string Scalar = exactName(Ty->Element);
    bool IsValid = llvm::is_contained({2U, 3U, 4U, 8U, 16U}, Ty->Count);
    return IsValid && !Scalar.empty() ? Scalar + std::to_string(Ty->Count) : "";
  }
  static constexpr const char *Integers[] = {"char", "short", "int", "long"};
  static constexpr const char *Reals[] = {"", "half", "float", "double"};
  if (!llvm::isPowerOf2_64(Ty->Size) || Ty->Size > 8)
    return "";
  unsigned Rank = llvm::Log2_64(Ty->Size);
  if (Ty->is(TypeKind::Integer))
    return std::string(Ty->Signed ? "" : "u") + Integers[Rank];
  return Ty->is(TypeKind::Real) ? Reals[Rank] : "";
}

std::string typeName(const ir::Type *Ty) {
  std::string Name = exactName(Ty);
  if (Name.empty() && Ty)
    if (llvm::SmallVector<Leaf> Leaves = leavesOf(*Ty); !Leaves.empty())
      Name = exactName(Leaves.front().Ty);
  return Name.empty() ? "uchar" : Name;
}

static void addLeaves(const ir::Type &Ty, llvm::StringRef Member,
                      uint64_t Offset, llvm::SmallVectorImpl<Leaf> &Out) {
  if (Out.size() == MaxLeaves)
    return;
  if (Ty.is(TypeKind::Record)) {
    for (const ir::Field *Part : Ty.Fields)
      addLeaves(*Part->Ty, Member.empty() ? Part->Name : Member,
                Offset + Part->Offset, Out);
  } else if (Ty.isAggregate() && Ty.Element) {
    for (uint64_t I = 0; I < std::min(Ty.Count, MaxLeavesOfArray); ++I)
      addLeaves(*Ty.Element, Member, Offset + I * Ty.Element->Size, Out);
  } else if (!exactName(&Ty).empty()) {
    bool Continues = !Out.empty() && Out.back().Member == Member;
    Out.push_back({Member, Continues ? Out.back().Position + 1 : 0,
                   static_cast<int64_t>(Offset), &Ty});
  }
}

llvm::SmallVector<Leaf> leavesOf(const ir::Type &Ty) {
  llvm::SmallVector<Leaf> Leaves;
  addLeaves(Ty, "", 0, Leaves);
  return Leaves;
}

/// The replayer converts a real number to an integer type only in this range.
static bool isOrdinary(double Number) { return std::abs(Number) < 0x1p62; }

std::optional<json::Value> scalar(const eval::Value &V, Numbers &Values) {
  if (V.is(eval::Value::Real) && isOrdinary(V.Number))
    return V.Number;
  if (std::optional<int64_t> Number = Values.of(V.quantity()))
    return *Number;
  return std::nullopt;
}

/// Makes the store, for each pass of its loop. False if that cannot be done.
static bool apply(const trace::DataWrite &Write, int64_t Stride,
                  Numbers &Values, json::Array &Scalars) {
  Quantity Stored = Write.Holds.quantity();
  llvm::SmallVector<const symbolic::Symbol *, 1> Counters;
  symbolic::forEachSymbol(Write.Offset.folded(),
                          [&](const symbolic::Symbol &S) {
                            if (S.Kind == symbolic::Symbol::Ranged)
                              Counters.push_back(&S);
                          });
  if (sizeOf(Write.Ty) != Stride || Counters.size() > 1 ||
      !Values.isSettled(Write.Offset) ||
      (Stored ? !Values.isSettled(Stored) : !isOrdinary(Write.Holds.Number)))
    return false;

  llvm::SmallVector<Condition> Guards;
  for (const symbolic::Fact *F : Write.Reached.facts())
    Guards.push_back(F->Holds);
  symbolic::Model Pass = Values.modelAt(Write.Reached, Guards);
  Values.lend(Pass, Write.Offset);
  Values.lend(Pass, Stored);
  // The program's tests of its inputs are not all part of the experiment.
  llvm::erase_if(Guards, [&](Condition C) { return !Values.isSettled(C.Q); });
  auto Count = static_cast<int64_t>(Scalars.size());
  for (int64_t I = 0; I <= (Counters.empty() ? 0 : Count); ++I) {
    if (!Counters.empty())
      Pass.set(*Counters.front(), I);
    std::optional<int64_t> Offset = Pass.evaluate(Write.Offset);
    if (!Offset || *Offset < 0 || *Offset / Stride >= Count ||
        !llvm::all_of(Guards, [&](Condition C) { return Pass.holds(C); }))
      continue;
    Scalars[*Offset / Stride] = Stored ? json::Value(Pass.evaluate(Stored))
                                       : json::Value(Write.Holds.Number);
  }
  return true;
}

json::Array knownContents(const trace::Event &Call, const trace::HostData &Host,
                          int64_t Bytes, const trace::Trace &Seen,
                          Numbers &Values) {
  auto Writes = Seen.Data.find(Host.In);
  if (Writes == Seen.Data.end() || exactName(Host.Element).empty())
    return {};
  int64_t Stride =
      sizeOf(Host.Element->is(TypeKind::Vector) ? Host.Element->Element
                                                : Host.Element);
  bool Overwritten = llvm::any_of(Seen.Events, [&](const trace::Event *E) {
    return E->Number < Call.Number && E->Host.In == Host.In &&
           E->Does == api::Operation::Read;
  });
  if (Overwritten || Seen.PartlyRecorded.contains(Host.In) ||
      Bytes / Stride > MaxListedScalars)
    return {};

  json::Array Scalars;
  bool StartsZero = Host.In->Default.Kind == eval::Filler::Zero;
  for (int64_t I = 0; I < Bytes / Stride; ++I)
    Scalars.push_back(StartsZero ? json::Value(0) : json::Value(nullptr));
  for (const trace::DataWrite &Write : Writes->second)
    if (Write.Before <= Call.Number && !apply(Write, Stride, Values, Scalars))
      return {};
  // Data that is all alike would hide a shift.
  if (llvm::is_contained(Scalars, json::Value(nullptr)) ||
      (Scalars.size() > 1 && llvm::all_equal(Scalars)))
    return {};
  return Scalars;
}

} // namespace ocltidy::witness
