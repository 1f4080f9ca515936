#include "checks/binding/KernelModel.h"
#include "checks/eval/Evaluator.h"
#include "checks/ir/Spelling.h"
#include "checks/symbolic/Prover.h"

using llvm::StringRef;
using ocltidy::eval::Invocation;
using ocltidy::eval::Object;
using ocltidy::eval::Value;
using ocltidy::ir::Op;
using ocltidy::ir::TypeKind;
using ocltidy::symbolic::Symbol;

namespace ocltidy::binding {
namespace {

/// A kernel is evaluated at each launch. Its guards and its first accesses come
/// early, and the rest is arithmetic on data.
constexpr uint64_t KernelBudget = 4000;
/// Each costs a proof at every launch. Unrolled code repeats its first ones.
constexpr size_t MaxAccesses = 128, MaxArrayAccesses = 16;

/// What the work-item functions yield in one dimension.
struct Dimension {
  Quantity GlobalId, LocalId, GroupId, GlobalSize, LocalSize, Groups, Offset;
};

class KernelModel : public eval::Environment {
public:
  KernelModel(const Launch &Given, eval::Universe &World, uint64_t Budget,
              KernelRun &Out)
      : Given(Given), Out(Out), Math(World.Math),
        Eval(*Given.Kernel.Program->Summaries, World, *this, Budget),
        Start(Given.Reached) {}

  void run(bool UsesGroups);

private:
  std::optional<Value> call(Invocation &Call) override;
  bool followsEverything() const override { return true; }
  void accessed(const Value &Pointer, const ir::Type &Ty, bool Writes,
                const ir::Node &At) override {
    if (Pointer.Target->Kind == Object::Device)
      record(Pointer, Ty, Ty.Size, Writes, At);
    else
      recordArray(Pointer, Ty, Writes, At);
  }
  void subscripted(const Value &Pointer, const ir::Type &, Quantity, Quantity,
                   const ir::Node &) override {
    if (Object *Array = Pointer.object();
        Array && Array->Ty && Array->Ty->is(TypeKind::Array) && Array->Ty->Size)
      Array->Watched = true;
  }
  size_t mark() override {
    Marks.push_back(
        {Out.Accesses.size(), Out.Pixels.size(), Out.Arrays.size()});
    return Marks.size() - 1;
  }
  void rollBack(size_t Mark) override {
    auto Cut = [](auto &List, size_t Length) {
      List.erase(List.begin() + static_cast<ptrdiff_t>(Length), List.end());
    };
    Cut(Out.Accesses, Marks[Mark][0]);
    Cut(Out.Pixels, Marks[Mark][1]);
    Cut(Out.Arrays, Marks[Mark][2]);
  }

  Quantity rangedBelow(Quantity Limit, StringRef Name);
  Dimension dimension(unsigned Index, bool UsesGroups);
  Value argument(unsigned Index, const ir::Variable &Param);
  std::optional<Value> workItem(Invocation &Call, StringRef Name);
  std::optional<Value> integerFunction(Invocation &Call, StringRef Name);
  std::optional<Value> memoryFunction(Invocation &Call, StringRef Name);
  std::optional<Value> imageFunction(Invocation &Call, StringRef Name);
  bool dependsOnData(const Path &Reached) const;
  void record(const Value &Pointer, const ir::Type &Ty, uint64_t Bytes,
              bool Writes, const ir::Node &At);
  void recordArray(const Value &Pointer, const ir::Type &Ty, bool Writes,
                   const ir::Node &At);

  const Launch &Given;
  KernelRun &Out;
  symbolic::Algebra &Math;
  eval::Evaluator Eval;
  /// The path before the kernel's own first decision.
  Path Start;
  std::array<Dimension, 3> Dimensions;
  llvm::DenseMap<const Object *, unsigned> Params;
  std::vector<std::array<size_t, 3>> Marks;
};

} // namespace

Quantity KernelModel::rangedBelow(Quantity Limit, StringRef Name) {
  if (Limit.is(1))
    return Math.number(0);
  Quantity Id = Math.fresh(Symbol::Ranged, 0);
  Id.asSymbol()->Name = Name;
  Start = Start.with(Math.compare(Op::Less, Id, Limit));
  return Id;
}

Dimension KernelModel::dimension(unsigned Index, bool UsesGroups) {
  Quantity Zero = Math.number(0), One = Math.number(1);
  auto Lost = [&](int64_t Min) { return Math.fresh(Symbol::Forgotten, Min); };
  auto Name = [&](StringRef Function) {
    return Eval.World.Strings.save(Function + "(" + llvm::Twine(Index) + ")");
  };
  std::optional<int64_t> WorkDim = Given.Dimensions.constant();
  if (WorkDim && Index >= *WorkDim) {
    Out.MissingId[Index] = Math.named(Name("get_global_id"), 0);
    return {Out.MissingId[Index], Zero, Zero, One, One, One, Zero};
  }
  auto Item = [&](const Launch::Sizes &Array, int64_t Min) {
    return WorkDim && Array && (*Array)[Index] ? (*Array)[Index] : Lost(Min);
  };
  Dimension D;
  D.GlobalSize = Item(Given.GlobalSize, 1);
  D.LocalSize = Item(Given.LocalSize, 1);
  D.Offset = Given.GlobalOffset ? Item(Given.GlobalOffset, 0) : Zero;
  D.Groups = Math.quotient(D.GlobalSize, D.LocalSize);
  // The three ids are related, and must not each take their own extreme.
  if (UsesGroups && Given.LocalSize) {
    D.GroupId = rangedBelow(D.Groups, Name("get_group_id"));
    D.LocalId = rangedBelow(D.LocalSize, Name("get_local_id"));
    D.GlobalId = D.Offset + D.GroupId * D.LocalSize + D.LocalId;
  } else {
    D.GroupId = Lost(0);
    D.LocalId = Lost(0);
    D.GlobalId = D.Offset + rangedBelow(D.GlobalSize, Name("get_global_id"));
  }
  return D;
}

Value KernelModel::argument(unsigned Index, const ir::Variable &Param) {
  const ir::Type &Ty = *Param.Ty;
  const auto &[Holds, Bytes, Members, Sides] = Given.Arguments[Index];
  if (Ty.is(TypeKind::Pointer)) {
    if (Holds.isNull())
      return Holds;
    Object &Memory = Eval.World.object({.Kind = Object::Device,
                                        .Watched = true,
                                        .Name = Param.Name,
                                        .Default = {eval::Filler::Forgotten}});
    Params[&Memory] = Index;
    return Eval.World.pointerTo(Memory, Ty.Element);
  }
  if (Ty.is(TypeKind::Integer) && Holds.is(Value::Integer) &&
      Bytes == static_cast<int64_t>(Ty.Size))
    return Value::integer(Given.Reached.simplify(Holds.Q));
  if (!Ty.isAggregate()) {
    Value Other = Eval.World.unknown(Ty, /*IsInput=*/false, nullptr);
    if (Ty.Handle == ir::HandleKind::Memory)
      Params[Other.Target] = Index;
    return Other;
  }
  Object &Record = Eval.World.object({.Default = {eval::Filler::Forgotten}});
  eval::Contents Passed{&Record};
  for (const auto &[Offset, Scalar, Number] :
       Bytes == static_cast<int64_t>(Ty.Size) ? Members : Members.take_front(0))
    Passed.Cells.push_back(
        {Eval.World.nextId(),
         eval::Place::span(Offset, Offset + static_cast<int64_t>(Scalar->Size)),
         Scalar, Number});
  Record.Initial = Eval.World.keep(Passed);
  return Eval.World.pointerTo(Record, &Ty);
}

void KernelModel::run(bool UsesGroups) {
  for (unsigned Index = 0; Index < 3; ++Index)
    Dimensions[Index] = dimension(Index, UsesGroups);
  llvm::SmallVector<Value> Args;
  for (auto [Index, Param] : llvm::enumerate(Given.Kernel.params()))
    Args.push_back(argument(Index, Param));
  Eval.Mem.Now.Reached = Start;
  // Only accesses through pointers and to local arrays are worth an evaluation.
  if (Given.Kernel.Function->Code->LocalBytes ||
      llvm::any_of(Params, [&](auto Param) {
        auto [Reads, Writes] = Given.Kernel.summary().Parameters[Param.second];
        return Reads || Writes;
      }))
    Eval.run(*Given.Kernel.Function, Args);
  Out.Steps = Eval.Steps.spent();
  Out.Complete =
      Out.Steps < Eval.Steps.limit() && Out.Accesses.size() < MaxAccesses;
}

/// Whether \p A and \p B are the two sides of their last test.
static bool areOpposite(const Path &A, const Path &B) {
  auto LastTest = [](const Path &Reached) -> const symbolic::Fact * {
    for (const symbolic::Fact *F : Reached.facts())
      if (F->Why != symbolic::Fact::Implied)
        return F;
    return nullptr;
  };
  const symbolic::Fact *X = LastTest(A), *Y = LastTest(B);
  return X && Y && X->Previous == Y->Previous && X->Holds == !Y->Holds;
}

void KernelModel::record(const Value &Pointer, const ir::Type &Ty,
                         uint64_t Bytes, bool Writes, const ir::Node &At) {
  auto Param = Params.find(Pointer.object());
  if (Param == Params.end() || Out.Accesses.size() >= MaxAccesses)
    return;
  const Path &Reached = Eval.path();
  Quantity Offset = Reached.simplify(Pointer.Q);
  if (llvm::any_of(Out.Accesses, [&](const Access &Seen) {
        return Seen.Param == Param->second && Seen.Offset == Offset &&
               Seen.Writes == Writes && Seen.Reached == Reached;
      }))
    return;
  Access Made{Param->second, Offset, Pointer.Member ? nullptr : &Ty,
              Bytes,         Writes, dependsOnData(Reached),
              Reached,       At.Loc};
  // What both arms of a test do, the kernel does whatever the data.
  for (size_t Seen = Out.Accesses.size(); Made.DependsOnData && Seen-- > 0;) {
    const Access &Other = Out.Accesses[Seen];
    if (Other.Param != Made.Param || !Other.Offset.sameValue(Offset) ||
        Other.Bytes != Bytes || Other.Writes != Writes ||
        !areOpposite(Other.Reached, Made.Reached))
      continue;
    Made.Reached = Path::join(Made.Reached, Other.Reached).first;
    Made.DependsOnData = dependsOnData(Made.Reached);
  }
  Out.Accesses.push_back(Made);
}

void KernelModel::recordArray(const Value &Pointer, const ir::Type &Ty,
                              bool Writes, const ir::Node &At) {
  const Path &Reached = Eval.path();
  Quantity Offset = Reached.simplify(Pointer.Q);
  bool UsesLocalId = false;
  if (Offset.has(symbolic::HasRanged) && !Offset.has(symbolic::Imprecise))
    symbolic::forEachSymbol(Offset, [&](const Symbol &S) {
      UsesLocalId |= llvm::any_of(
          Dimensions, [&](const Dimension &D) { return D.LocalId == S.Self; });
    });
  if (UsesLocalId && Out.Arrays.size() < MaxArrayAccesses &&
      llvm::none_of(Out.Arrays, [&](const ArrayAccess &Seen) {
        return Seen.Loc.Offset == At.Loc.Offset;
      }))
    Out.Arrays.push_back({{0, Offset, &Ty, Ty.Size, Writes,
                           dependsOnData(Reached), Reached, At.Loc},
                          Pointer.Target});
}

bool KernelModel::dependsOnData(const Path &Reached) const {
  return llvm::any_of(Reached.facts(&Start), [&](const symbolic::Fact *F) {
    bool Lost = false;
    // A size that the host lost is as good as any other in a guard.
    symbolic::forEachSymbol(F->Holds.Q, [&](const Symbol &S) {
      Lost |=
          S.Kind == Symbol::Forgotten && !F->Holds.Q.has(symbolic::HasRanged);
    });
    return Lost;
  });
}

std::optional<Value> KernelModel::imageFunction(Invocation &Call,
                                                StringRef Name) {
  auto Param = Params.find(Call.Args.empty() ? nullptr : Call.Args[0].object());
  if (!Name.contains("_image") || Param == Params.end())
    return std::nullopt;
  if (Name.starts_with("get_image_")) {
    const std::array<Quantity, 3> &Sides = Given.Arguments[Param->second].Sides;
    Quantity Side = Name.ends_with("width")    ? Sides[0]
                    : Name.ends_with("height") ? Sides[1]
                                               : Quantity();
    return Side ? std::optional(Value::integer(Side)) : std::nullopt;
  }
  PixelAccess Made{{.Param = Param->second,
                    .Writes = Name.starts_with("write_"),
                    .DependsOnData = dependsOnData(Eval.path()),
                    .Reached = Eval.path(),
                    .Loc = Call.Call->Loc}};
  Made.Function = Name;
  // Further arguments are a sampler or a mip level.
  if (Call.Args.size() == 2U + Made.Writes) {
    const ir::Type &Ty = Call.type(1);
    bool IsVector = Ty.is(TypeKind::Vector);
    for (int64_t I = 0; I < std::min<int64_t>(IsVector ? Ty.Count : 1, 3); ++I)
      Made.Coordinates[I] =
          (IsVector ? Eval.Access.peek(
                          Eval.World.advance(Call.Args[1], Math.number(4 * I)),
                          *Ty.Element)
                    : Call.Args[1])
              .quantity();
  }
  if (Out.Pixels.size() < MaxAccesses)
    Out.Pixels.push_back(Made);
  return std::nullopt;
}

std::optional<Value> KernelModel::workItem(Invocation &Call, StringRef Name) {
  static constexpr std::pair<llvm::StringLiteral, Quantity Dimension::*>
      Table[] = {{"get_global_id", &Dimension::GlobalId},
                 {"get_local_id", &Dimension::LocalId},
                 {"get_group_id", &Dimension::GroupId},
                 {"get_global_size", &Dimension::GlobalSize},
                 {"get_local_size", &Dimension::LocalSize},
                 {"get_enqueued_local_size", &Dimension::LocalSize},
                 {"get_num_groups", &Dimension::Groups},
                 {"get_global_offset", &Dimension::Offset}};
  if (Name == "get_work_dim" && Given.Dimensions && !Given.Dimensions.is(0))
    return Value::integer(Given.Dimensions);
  for (auto [Function, Member] : Table)
    if (Name == Function)
      if (std::optional<int64_t> Index = Call.Args[0].quantity().constant();
          Index >= 0 && Index < 3)
        return Value::integer(Dimensions[*Index].*Member);
  return std::nullopt;
}

std::optional<Value> KernelModel::integerFunction(Invocation &Call,
                                                  StringRef Name) {
  if (!Call.Call->Ty->is(TypeKind::Integer) ||
      !llvm::all_of(Call.Args,
                    [](const Value &V) { return V.is(Value::Integer); }))
    return std::nullopt;
  auto Arg = [&](size_t I) { return Call.Args[I].Q; };
  auto Pick = [&](Op Keeps, Quantity A, Quantity B) {
    return Eval.path().simplify(
        Math.choice(Eval.Operators.compare(Keeps, Value::integer(A),
                                           Value::integer(B), *Call.Call->Ty),
                    A, B));
  };
  if (Name == "min" || Name == "max")
    return Value::integer(
        Pick(Name == "min" ? Op::LessEqual : Op::GreaterEqual, Arg(0), Arg(1)));
  if (Name == "clamp")
    return Value::integer(
        Pick(Op::LessEqual, Pick(Op::GreaterEqual, Arg(0), Arg(1)), Arg(2)));
  if (Name == "mul24")
    return Value::integer(Arg(0) * Arg(1));
  if (Name == "mad24")
    return Value::integer(Arg(0) * Arg(1) + Arg(2));
  if (!Name.starts_with("convert_") || Call.Call->Ty->Size < 4)
    return std::nullopt;
  // An index stays far below the upper limit, but a neighbour's may be
  // negative.
  if (Name.contains("_sat") && !Call.Call->Ty->Signed && Call.type(0).Signed)
    return Value::integer(Eval.path().simplify(
        Math.choice(Math.condition(Arg(0), symbolic::Condition::NonNegative),
                    Arg(0), Math.number(0))));
  if (Name.contains("_sat") && !Call.type(0).Signed &&
      !symbolic::Scenario(Eval.path()).isNonNegative(Arg(0)))
    return std::nullopt;
  return Call.Args[0];
}

std::optional<Value> KernelModel::memoryFunction(Invocation &Call,
                                                 StringRef Name) {
  const ir::Node &At = *Call.Call;
  if (Name.starts_with("atom") && !Call.Args.empty() && Call.type(0).Element) {
    const ir::Type &Ty = *Call.type(0).Element;
    size_t Before = Out.Accesses.size();
    // An exchange often serves as a store.
    if (!Name.contains("store") && !Name.contains("init") &&
        !Name.ends_with("_xchg"))
      record(Call.Args[0], Ty, Ty.Size, /*Writes=*/false, At);
    if (!Name.contains("load"))
      record(Call.Args[0], Ty, Ty.Size, /*Writes=*/true, At);
    for (size_t Made = Before; Made < Out.Accesses.size(); ++Made)
      Out.Accesses[Made].IsAtomic = true;
    return Value();
  }
  bool Writes = Name.consume_front("vstore");
  if ((!Writes && !Name.consume_front("vload")) || Call.Args.size() < 2)
    return std::nullopt;
  // vload3 is packed; only the aligned forms for halves leave a gap.
  bool Aligned = Name.starts_with("a");
  int64_t Count = 1;
  Name.drop_until(llvm::isDigit)
      .take_while(llvm::isDigit)
      .getAsInteger(10, Count);
  size_t Last = Call.Args.size() - 1;
  if (const ir::Type *Scalar = Call.type(Last).Element) {
    auto Size = static_cast<int64_t>(Scalar->Size);
    Quantity Offset = Eval.Operators.integer(Call.Args[Last - 1]) *
                      (Aligned && Count == 3 ? 4 : Count) * Size;
    record(Eval.World.advance(Call.Args[Last], Offset), *Scalar, Count * Size,
           Writes, At);
  }
  if (Writes && Call.Args[Last].object() &&
      !Params.contains(Call.Args[Last].Target))
    Eval.Access.overwrite(Call.Args[Last], eval::Filler::Forgotten);
  return Value();
}

std::optional<Value> KernelModel::call(Invocation &Call) {
  StringRef Name = Call.Callee->Name;
  if (Eval.Code.target(*Call.Callee).Body)
    return std::nullopt;
  std::optional<Value> Result =
      Name.contains("_image")    ? imageFunction(Call, Name)
      : Name.starts_with("get_") ? workItem(Call, Name)
                                 : integerFunction(Call, Name);
  if (!Result && !memoryFunction(Call, Name))
    for (const Value &Arg : Call.Args)
      if (Arg.is(Value::Pointer) &&
          Call.Nodes[&Arg - Call.Args.data()]->Ty->isPointer()) {
        if (auto Param = Params.find(Arg.Target); Param != Params.end())
          Out.HandedOn.push_back(Param->second);
        Eval.Access.overwrite(Arg, eval::Filler::Forgotten);
      }
  // Any other builtin yields a value that the program determines.
  Eval.Access.overwrite(Call.Into, eval::Filler::Forgotten);
  return Result
             ? *Result
             : Eval.World.unknown(*Call.Call->Ty, /*IsInput=*/false, Call.Call);
}

std::optional<KernelRun> runKernel(const Launch &Given, eval::Universe &World,
                                   unsigned BudgetFactor) {
  const KernelSummary &Summary = Given.Kernel.summary();
  if (Summary.IsUncertain)
    return std::nullopt;
  KernelRun Run;
  KernelModel(Given, World, KernelBudget * BudgetFactor, Run)
      .run(Summary.UsesGroups);
  return Run;
}

} // namespace ocltidy::binding
