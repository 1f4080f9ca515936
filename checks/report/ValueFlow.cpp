#include "checks/report/ValueFlow.h"
#include "checks/ir/Spelling.h"
#include <set>

using ocltidy::ir::Op;
using ocltidy::program::FunctionInfo;

namespace ocltidy::report {

namespace {

class SinkFinder {
public:
  explicit SinkFinder(const program::Program &Code) : Code(Code) {}

  /// Each of these returns whether all uses are OpenCL calls.
  bool followValue(const FunctionInfo &In, const ir::Node &Value);

  llvm::DenseSet<const ir::Node *> Sinks;

private:
  bool followVariable(const FunctionInfo &In, int64_t Index);
  bool followArgument(const FunctionInfo &In, const ir::Node &Call,
                      const ir::Node &Value);
  const ir::Node *parentOf(const FunctionInfo &In, const ir::Node &Child);

  const program::Program &Code;
  llvm::DenseMap<const ir::Node *, const ir::Node *> Parents;
  std::set<std::pair<const FunctionInfo *, int64_t>> Followed;
};

} // namespace

const ir::Node *SinkFinder::parentOf(const FunctionInfo &In,
                                     const ir::Node &Child) {
  if (Parents.try_emplace(In.Code->Body, nullptr).second)
    ir::walk(*In.Code->Body, [&](const ir::Node &Parent) {
      for (const ir::Node *Operand : Parent.Operands)
        Parents[Operand] = &Parent;
    });
  return Parents.lookup(&Child);
}

/// The variable whose own storage \p Place is, or null.
static const ir::Node *variableOf(const ir::Node &Place) {
  if (Place.is(Op::Member) || Place.is(Op::Index) || Place.is(Op::Decay))
    return variableOf(Place[0]);
  return Place.is(Op::Local) ? &Place : nullptr;
}

bool SinkFinder::followVariable(const FunctionInfo &In, int64_t Index) {
  bool OnlySinks = true;
  if (Followed.emplace(&In, Index).second)
    ir::walk(*In.Code->Body, [&](const ir::Node &Part) {
      if (Part.is(Op::Local) && Part.Value == Index)
        OnlySinks = OnlySinks && followValue(In, Part);
    });
  return OnlySinks;
}

bool SinkFinder::followArgument(const FunctionInfo &In, const ir::Node &Call,
                                const ir::Node &Value) {
  auto [Api, Body] = Code.target(*Call.Target);
  if (Api) {
    Sinks.insert(&Call);
    return true;
  }
  // A message that quotes a name stays right when the name is mended.
  bool IsText = Value.Ty->isPointer() && Value.Ty->Element->Size == 1;
  if (IsText && Call.Target->Standard && Call.Target->Name.contains("printf"))
    return true;
  if (Call.Target->Binding && Call.Target->Constructor)
    return followValue(In, Call);
  size_t Index = llvm::find(Call.Operands, &Value) - Call.Operands.begin() +
                 Call.Target->Constructor;
  return Body && !Call.Target->Virtual && Index < Body->Code->ParamCount &&
         followVariable(*Body, static_cast<int64_t>(Index));
}

bool SinkFinder::followValue(const FunctionInfo &In, const ir::Node &Value) {
  const ir::Node *User = parentOf(In, Value);
  if (!User)
    return false;
  bool IsFirst = User->Operands.front() == &Value;
  switch (User->Kind) {
  case Op::Call:
  case Op::IndirectCall:
    return followArgument(In, *User, Value);
  case Op::Declare:
    return IsFirst && followVariable(In, User->Value);
  case Op::Assign:
    return IsFirst || (variableOf((*User)[0]) &&
                       followVariable(In, variableOf((*User)[0])->Value));
  case Op::Index:
    return IsFirst && followValue(In, *User);
  case Op::Conditional:
    return !IsFirst && followValue(In, *User);
  case Op::Load:
  case Op::Member:
  case Op::Decay:
  case Op::AddressOf:
  case Op::Deref:
  case Op::Cast:
  case Op::InitList:
  case Op::Temporary:
  case Op::Add:
  case Op::Subtract:
  case Op::Multiply:
  case Op::Divide:
    return followValue(In, *User);
  default:
    return false;
  }
}

llvm::DenseSet<const ir::Node *> findSinks(const program::Program &Code,
                                           const FunctionInfo &In,
                                           const ir::Node &Value) {
  SinkFinder Finder(Code);
  return Finder.followValue(In, Value) ? std::move(Finder.Sinks)
                                       : llvm::DenseSet<const ir::Node *>();
}

} // namespace ocltidy::report
