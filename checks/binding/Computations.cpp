#include "checks/binding/Computations.h"
#include "checks/ir/Spelling.h"

using llvm::StringRef;
using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;
using ocltidy::program::FunctionInfo;

namespace ocltidy::binding {

/// OpenCL C has no recursion, and helpers are seldom nested deeper.
static constexpr unsigned MaxDepth = 4;

static bool haveOneScalar(const ir::Type &A, const ir::Type &B) {
  return scalarOf(A).Kind == scalarOf(B).Kind &&
         scalarOf(A).Size == scalarOf(B).Size;
}

static bool isArithmetic(Op Kind) {
  return Kind >= Op::Add && Kind <= Op::Remainder;
}

static bool isBitwise(Op Kind) {
  return Kind >= Op::ShiftLeft && Kind <= Op::BitXor;
}

static Op operatorOf(const ir::Node &E) {
  return E.is(Op::Update) ? static_cast<Op>(E.Value) : E.Kind;
}

/// Whether a built-in of this name passes data on as it is.
static bool onlyMoves(StringRef Name) {
  return Name.starts_with("vload") || Name.starts_with("vstore") ||
         Name.starts_with("async_") || Name.contains("shuffle") ||
         Name.contains("broadcast") || Name.contains("select") ||
         Name == "prefetch";
}

/// The variable that \p E is, or is an element or a part of.
static std::optional<int64_t> variableOf(const ir::Node &E) {
  if (E.is(Op::Local))
    return E.Value;
  bool IsPart =
      E.is(Op::Load) || E.is(Op::Member) || E.is(Op::Index) || E.is(Op::Decay);
  return IsPart ? variableOf(E[0]) : std::nullopt;
}

namespace {

/// Follows one parameter's data through one function, whatever the order.
class DataFlow {
public:
  DataFlow(const program::Program &Code, const FunctionInfo &Function,
           Computations &Out, unsigned Depth)
      : Code(Code), Function(Function), Out(Out), Depth(Depth) {}

  void run(unsigned Param);

private:
  bool isPointer(const ir::Node &E) const;
  bool isElement(const ir::Node &E) const;
  bool isData(const ir::Node &E) const;
  bool isComputed(const ir::Node &E) const;
  void propagate(const ir::Node &E);
  void judge(const ir::Node &E);
  void judgeCall(const ir::Node &Call);

  const program::Program &Code;
  const FunctionInfo &Function;
  Computations &Out;
  unsigned Depth;
  /// The variables that point to the data, hold some, or hold any result.
  llvm::SmallDenseSet<int64_t, 8> Pointers, Holders, Results;
};

} // namespace

bool DataFlow::isPointer(const ir::Node &E) const {
  if (!E.Ty->isPointer())
    return false;
  if (E.is(Op::Load))
    return E[0].is(Op::Local) && Pointers.contains(E[0].Value);
  if (E.is(Op::AddressOf))
    return isElement(E[0]);
  return !E.isCall() && llvm::any_of(E.Operands, [&](const ir::Node *Part) {
    return isPointer(*Part) ||
           (Part->is(Op::Local) && Pointers.contains(Part->Value));
  });
}

bool DataFlow::isElement(const ir::Node &E) const {
  if (E.is(Op::Member))
    return isElement(E[0]) || isPointer(E[0]);
  return (E.is(Op::Index) || E.is(Op::Deref)) && isPointer(E[0]);
}

bool DataFlow::isData(const ir::Node &E) const {
  if (E.Ty->isPointer())
    return false;
  if (std::optional<int64_t> Variable = variableOf(E);
      isElement(E) || (Variable && Holders.contains(*Variable)))
    return true;
  switch (E.Kind) {
  case Op::Call:
    return E.Target->Name.starts_with("vload") && isPointer(*E.Operands.back());
  case Op::Conditional:
    return isData(E[1]) || isData(E[2]);
  case Op::Load:
  case Op::Member:
  case Op::Temporary:
    return isData(E[0]);
  case Op::Cast:
  case Op::Unknown:
    return E.Operands.size() == 1 && haveOneScalar(*E.Ty, *E[0].Ty) &&
           isData(E[0]);
  default:
    return false;
  }
}

bool DataFlow::isComputed(const ir::Node &E) const {
  if (std::optional<int64_t> Variable = variableOf(E))
    return Results.contains(*Variable);
  switch (E.Kind) {
  case Op::Real:
    return E.Value != 0;
  case Op::Call:
    return !onlyMoves(E.Target->Name) && !E.Target->Name.starts_with("atom") &&
           !Code.target(*E.Target).Body;
  case Op::Cast:
    return (!haveOneScalar(*E.Ty, *E[0].Ty) && !E[0].is(Op::Integer)) ||
           isComputed(E[0]);
  case Op::Conditional:
    return isComputed(E[1]) || isComputed(E[2]);
  case Op::InitList:
  case Op::Load:
  case Op::Temporary:
    return llvm::any_of(
        E.Operands, [&](const ir::Node *Part) { return isComputed(*Part); });
  default:
    // Arithmetic on shifted or masked bits may put a float together.
    return E.isComparison() ||
           (isArithmetic(operatorOf(E)) &&
            llvm::none_of(E.Operands, [](const ir::Node *Part) {
              return isBitwise(Part->Kind);
            }));
  }
}

void DataFlow::propagate(const ir::Node &E) {
  bool Declares = E.is(Op::Declare);
  if (!Declares && !E.is(Op::Assign) && !E.is(Op::Update))
    return;
  std::optional<int64_t> Variable = Declares ? E.Value : variableOf(E[0]);
  const ir::Node &Given = Declares ? E[0] : E[1];
  if (!Variable || (!Declares && isElement(E[0])))
    return;
  if (isPointer(Given))
    Pointers.insert(*Variable);
  else if (isData(Given))
    Holders.insert(*Variable);
  if (isComputed(E.is(Op::Update) ? E : Given) && !Given.Ty->isPointer())
    Results.insert(*Variable);
}

void DataFlow::judgeCall(const ir::Node &Call) {
  StringRef Name = Call.Target->Name;
  const FunctionInfo *Body = Code.target(*Call.Target).Body;
  for (auto [Index, Arg] : llvm::enumerate(Call.Operands)) {
    bool Points = isPointer(*Arg);
    if (!Points && !isData(*Arg))
      continue;
    if (Body && Depth < MaxDepth && Index < Body->Code->ParamCount)
      DataFlow(Code, *Body, Out, Depth + 1).run(Index);
    else if (Points && Name.starts_with("vstore") && isComputed(Call[0]))
      Out.Produces = &Call;
    else if (Points && Name.starts_with("atom") &&
             (Name.contains("add") || Name.contains("sub") ||
              Name.contains("inc") || Name.contains("dec")))
      Out.Consumes = Out.Produces = &Call;
    else if (Body || Name.starts_with("atom"))
      Out.Reinterprets = true;
    else if (!Points && !onlyMoves(Name) && !Out.Consumes &&
             scalarOf(*Arg->Ty).is(TypeKind::Real))
      Out.Consumes = &Call;
  }
}

void DataFlow::judge(const ir::Node &E) {
  if (E.is(Op::Call))
    return judgeCall(E);
  if ((E.is(Op::Assign) || E.is(Op::Update)) && isElement(E[0]) &&
      !Out.Produces && isComputed(E.is(Op::Update) ? E : E[1]))
    Out.Produces = &E;
  if (E.is(Op::Cast) && isPointer(E[0]))
    Out.Reinterprets |=
        !E.Ty->isPointer() || !haveOneScalar(*E.Ty->Element, *E[0].Ty->Element);
  if (llvm::none_of(E.Operands,
                    [&](const ir::Node *Part) { return isData(*Part); }))
    return;
  bool Converts = !E.Operands.empty() && !haveOneScalar(*E.Ty, *E[0].Ty);
  // A member of a union may be read as another one.
  Out.Reinterprets |= isBitwise(operatorOf(E)) ||
                      (E.is(Op::Unknown) && Converts) ||
                      (E.is(Op::Member) && E.Member->Overlaid);
  bool Computes = isArithmetic(operatorOf(E)) || (E.is(Op::Cast) && Converts) ||
                  (E.is(Op::Index) && isData(E[1])) ||
                  (E.isComparison() && scalarOf(*E[0].Ty).is(TypeKind::Real));
  if (Computes && !Out.Consumes)
    Out.Consumes = &E;
}

void DataFlow::run(unsigned Param) {
  (Function.Code->params()[Param].Ty->isPointer() ? Pointers : Holders)
      .insert(Param);
  auto Known = [&] {
    return Pointers.size() + Holders.size() + Results.size();
  };
  for (size_t Before = 0; Before != Known();) {
    Before = Known();
    ir::walk(*Function.Code->Body, [&](const ir::Node &E) { propagate(E); });
  }
  ir::walk(*Function.Code->Body, [&](const ir::Node &E) { judge(E); });
}

Computations findComputations(const program::Program &Code,
                              const FunctionInfo &Kernel, unsigned Param) {
  Computations Found;
  DataFlow(Code, Kernel, Found, 0).run(Param);
  return Found;
}

bool mayDiscardLoad(const FunctionInfo &Kernel, const ir::Location &Loc) {
  auto Mentions = [](const ir::Node &In, auto Test) {
    bool Found = false;
    ir::walk(In, [&](const ir::Node &Part) { Found |= Test(Part); });
    return Found;
  };
  auto IsLoad = [&](const ir::Node &E) {
    return E.is(Op::Load) && E.Loc.In == Loc.In && E.Loc.Offset == Loc.Offset;
  };
  std::optional<int64_t> Variable;
  ir::walk(*Kernel.Code->Body, [&](const ir::Node &E) {
    if (E.is(Op::Declare) && Mentions(E[0], IsLoad))
      Variable = E.Value;
    else if (E.is(Op::Assign) && E[0].is(Op::Local) && Mentions(E[1], IsLoad))
      Variable = E[0].Value;
  });
  auto IsVariable = [&](const ir::Node &E) {
    return E.is(Op::Local) && E.Value == Variable;
  };
  return Mentions(*Kernel.Code->Body, [&](const ir::Node &E) {
    bool Picks = E.is(Op::Call) && E.Target->Name.contains("select");
    if (Picks && Mentions(E, IsLoad))
      return true;
    if (E.is(Op::Assign) && !E[0].is(Op::Local) && Variable &&
        variableOf(E[0]) == Variable)
      return true;
    // A test of the value itself is a use of it.
    return (Picks || E.is(Op::If) || E.is(Op::Conditional)) &&
           E.Loc.Offset > Loc.Offset && Mentions(E, IsVariable) &&
           (Picks || !Mentions(E[0], IsVariable));
  });
}

} // namespace ocltidy::binding
