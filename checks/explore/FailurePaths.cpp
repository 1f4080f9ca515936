#include "checks/explore/FailurePaths.h"
#include "checks/ir/Spelling.h"
#include "checks/models/HostModel.h"
#include <set>

using namespace ocltidy::models;
using ocltidy::ir::Op;

namespace ocltidy::explore {

/// Each call forks the state, so a long function is not followed to its end.
static constexpr uint64_t FailureBudget = 30000;

namespace {

/// Looks in a function's text for a way from a release of something to another
/// OpenCL call that is given it.
class ReleaseFinder {
public:
  explicit ReleaseFinder(const program::Program &Code) : Code(Code) {}

  void visit(const ir::Node &S);

  bool Found = false;

private:
  using Released = std::set<std::string>;

  void visitCall(const ir::Node &Call);

  const program::Program &Code;
  Released Now;
  /// The records that a function was given which may undo its work on failure.
  Released SetUp;
  std::map<int64_t, Released> AtLabel;
};

} // namespace

void ReleaseFinder::visitCall(const ir::Node &Call) {
  auto [Api, Body] = Code.target(*Call.Target);
  uint32_t Does = Api ? program::bit(Api->Does) : Body ? Body->Operations : 0;
  // A function that does more than release is no clean-up.
  bool CleansUp =
      (Does &
       ~(program::bit(Operation::Finish) | program::bit(Operation::Query) |
         program::bit(Operation::Wait))) == program::bit(Operation::Release);
  for (const ir::Node *Arg :
       Does ? Call.arguments() : llvm::ArrayRef<const ir::Node *>()) {
    const ir::Node &Bare = ir::withoutCasts(*Arg);
    const ir::Node &Given = Bare.is(Op::AddressOf) ? Bare[0] : Bare;
    const ir::Type &Ty =
        Given.Ty->is(ir::TypeKind::Pointer) ? *Given.Ty->Element : *Given.Ty;
    if (!Ty.is(ir::TypeKind::Handle) && !Ty.is(ir::TypeKind::Record))
      continue;
    std::string Name = ir::spell(Given);
    Found |= Now.contains(Name) || (CleansUp && SetUp.contains(Name));
    if (CleansUp)
      Now.insert(Name);
    else if (Ty.is(ir::TypeKind::Record) &&
             (Does & program::bit(Operation::Release)))
      SetUp.insert(Name);
  }
  if (Call.Target->NoReturn)
    Now.clear();
}

void ReleaseFinder::visit(const ir::Node &S) {
  if (S.is(Op::If)) {
    visit(S[0]);
    Released Other = Now;
    visit(S[1]);
    std::swap(Now, Other);
    visit(S[2]);
    return Now.merge(Other);
  }
  for (const ir::Node *Part : S.Operands)
    visit(*Part);
  if (S.isCall())
    visitCall(S);
  else if (S.is(Op::Assign) && !Now.empty())
    Now.erase(ir::spell(S[0]));
  else if (S.is(Op::Label))
    Now.merge(AtLabel[S.Value]);
  else if (S.is(Op::Goto))
    AtLabel[S.Value].merge(Now);
  if (S.is(Op::Goto) || S.is(Op::Return) || S.is(Op::Throw))
    Now.clear();
}

void exploreFailures(const Setting &Shared,
                     const program::FunctionInfo &Function,
                     llvm::function_ref<void(const Trace &)> Judge) {
  if (!(Function.Operations & program::bit(Operation::Release)) ||
      Function.isLibrary())
    return;
  ReleaseFinder Search(Shared.Code);
  Search.visit(*Function.Code->Body);
  if (!Search.Found)
    return;

  Knowledge Known(Shared);
  Invariants None(Shared);
  HostModel Host(Known, None, FailureBudget * Shared.BudgetFactor);
  // Like the count of arguments, it is free to be any number.
  Host.FailingCall = Known.World.Math.fresh(symbolic::Symbol::ArgumentCount, 1);
  Host.Eval.run(Function);

  Trace Late;
  Late.Root = &Function;
  llvm::copy_if(Host.Out.Hazards, std::back_inserter(Late.Hazards),
                [](const Hazard &Danger) {
                  return Danger.Kind == Hazard::UsedAfterRelease ||
                         Danger.Kind == Hazard::ReleasedTwice;
                });
  // A witness needs the creations.
  llvm::copy_if(Host.Out.Events, std::back_inserter(Late.Events),
                [&](const Event *Call) {
                  return llvm::any_of(Late.Hazards, [&](const Hazard &Danger) {
                    return Call->Result == Danger.Subject;
                  });
                });
  if (!Late.Hazards.empty())
    Judge(Late);
}

} // namespace ocltidy::explore
