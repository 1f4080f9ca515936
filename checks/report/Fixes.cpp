#include "checks/report/Fixes.h"
#include "checks/ir/Spelling.h"
#include "checks/report/ValueFlow.h"

using ocltidy::program::FunctionInfo;
using ocltidy::rules::FixProposal;

namespace ocltidy::report {

namespace {

/// Each trial analyses the files concerned again.
constexpr unsigned MaxTrials = 24;

/// One set of edits, with every candidate that proposes it.
struct Fix {
  const std::vector<Edit> *Edits;
  llvm::SmallVector<std::pair<const Candidate *, const FixProposal *>, 1>
      Proposers;
};

class FixChooser {
public:
  FixChooser(const Request &Job, const Judgement &Before,
             binding::KernelBinder &Binder)
      : Job(Job), Before(Before), Binder(Binder) {}

  llvm::DenseMap<const Candidate *, std::vector<Edit>> choose();

private:
  bool coversAllText(const Fix &Change) const;
  bool areAllCallersKnown(const FunctionInfo &Function,
                          llvm::DenseSet<const FunctionInfo *> &Seen) const;
  bool coversAllUses(const Fix &Change) const;
  bool passesTrial(llvm::ArrayRef<const Fix *> Changes) const;
  std::vector<const Fix *>
  keepThoseThatPass(std::vector<const Fix *> Changes) const;

  const Request &Job;
  const Judgement &Before;
  binding::KernelBinder &Binder;
};

} // namespace

static bool isAt(const ir::Location &A, const ir::Location &B) {
  return A.In && B.In && A.Offset == B.Offset && A.In->Path == B.In->Path;
}

/// Whether \p Tree has code from the text of \p Range other than \p Mended.
static bool hasOtherCodeFrom(const ir::Node &Tree, const ir::Location &Range,
                             const llvm::DenseSet<const ir::Node *> &Mended) {
  if (Mended.contains(&Tree))
    return false;
  // Only a leaf tells: a larger expression may merely start at the same place.
  if (Tree.Operands.empty())
    return Tree.Loc.In && Tree.Loc.Offset >= Range.Offset &&
           Tree.Loc.Offset < Range.Offset + Range.Length &&
           Tree.Loc.In->Path == Range.In->Path;
  return llvm::any_of(Tree.Operands, [&](const ir::Node *Part) {
    return hasOtherCodeFrom(*Part, Range, Mended);
  });
}

/// A macro's argument, a template and a header's function are compiled several
/// times, and each copy must want the edit.
bool FixChooser::coversAllText(const Fix &Change) const {
  llvm::DenseSet<const ir::Node *> Mended;
  for (auto [By, Proposal] : Change.Proposers)
    Mended.insert(Proposal->Before);
  const FixProposal &First = *Change.Proposers.front().second;
  return !First.In->HasOtherCopies &&
         llvm::none_of(Before.Code.functions(), [&](const FunctionInfo &Copy) {
           return isAt(Copy.Code->Loc, First.In->Code->Loc) &&
                  hasOtherCodeFrom(*Copy.Code->Body, First.Before->Loc, Mended);
         });
}

/// Whether the evaluations have seen every way into \p Function.
bool FixChooser::areAllCallersKnown(
    const FunctionInfo &Function,
    llvm::DenseSet<const FunctionInfo *> &Seen) const {
  // What holds at an entry point holds whoever calls it.
  if (!Seen.insert(&Function).second || Function.Callers.empty())
    return (!Function.AddressTaken && !Function.HasOtherCallers) ||
           Before.Outcomes.contains(&Function);
  const ir::Function &Code = *Function.Code;
  bool IsOwnFile = Code.Loc.In == Function.Home->MainFile;
  bool IsWholeProgram =
      !Before.Code.isAlone() ||
      (IsOwnFile &&
       llvm::any_of(Before.Code.functions(),
                    [](const FunctionInfo &Other) { return Other.isMain(); }));
  if (Function.AddressTaken || Function.HasOtherCallers ||
      !Code.Overrides.empty() ||
      !(IsWholeProgram || (IsOwnFile && (Code.Internal || Code.Inline))))
    return false;
  return llvm::all_of(Function.Callers, [&](const FunctionInfo *Caller) {
    bool AllFollowed = true;
    ir::walk(*Caller->Code->Body, [&](const ir::Node &Part) {
      if (Part.isCall() && Before.Code.target(*Part.Target).Body == &Function)
        AllFollowed &= Before.FollowedCalls.contains(&Part);
    });
    return AllFollowed && areAllCallersKnown(*Caller, Seen);
  });
}

static bool holds(const ir::Node &Tree, const ir::Node &Part) {
  return &Tree == &Part ||
         llvm::any_of(Tree.Operands, [&](const ir::Node *Below) {
           return holds(*Below, Part);
         });
}

/// Whether \p Call may have got its value from the expression that \p Proposal
/// edits. An argument goes only to its own call; a variable may go to any.
static bool passesThrough(const CallChain &Call, const FixProposal &Proposal) {
  bool IsArgument = false;
  ir::walk(*Proposal.In->Code->Body, [&](const ir::Node &Part) {
    IsArgument |= Part.isCall() && holds(Part, *Proposal.Before);
  });
  return llvm::any_of(Call, [&](const Link &Step) {
    return Step.In == Proposal.In &&
           (!IsArgument || holds(*Step.At, *Proposal.Before));
  });
}

/// Whether every call that gets the edited value has this very mistake.
bool FixChooser::coversAllUses(const Fix &Change) const {
  std::set<CallChain> Mended;
  llvm::DenseSet<const ir::Node *> Sinks, Reached;
  llvm::DenseSet<const FunctionInfo *> Seen;
  for (auto [By, Proposal] : Change.Proposers) {
    Mended.insert(By->About);
    Reached.insert(By->About.front().At);
    llvm::DenseSet<const ir::Node *> Own =
        findSinks(Before.Code, *Proposal->In, *Proposal->Before);
    if (Own.empty() ||
        (By->Root != Proposal->In && !areAllCallersKnown(*Proposal->In, Seen)))
      return false;
    Sinks.insert(Own.begin(), Own.end());
  }
  if (Sinks != Reached)
    return false;
  for (const auto &[Root, Done] : Before.Outcomes)
    for (const CallChain &Call : Done.Calls)
      if (Sinks.contains(Call.front().At) && !Mended.contains(Call) &&
          llvm::any_of(Change.Proposers, [&](auto Proposer) {
            return passesThrough(Call, *Proposer.second);
          }))
        return false;
  return true;
}

/// A copy of \p Tree with the expressions in \p Changes replaced.
static const ir::Node *
patch(const ir::Node &Tree,
      const llvm::DenseMap<const ir::Node *, const ir::Node *> &Changes,
      ir::Module &Into) {
  if (const ir::Node *After = Changes.lookup(&Tree))
    return After;
  llvm::SmallVector<const ir::Node *, 8> Operands;
  for (const ir::Node *Part : Tree.Operands)
    Operands.push_back(patch(*Part, Changes, Into));
  if (llvm::ArrayRef(Operands) == Tree.Operands)
    return &Tree;
  ir::Node *Copy = Into.make(Tree);
  Copy->Operands = Into.copy<const ir::Node *>(Operands);
  return Copy;
}

bool FixChooser::passesTrial(llvm::ArrayRef<const Fix *> Changes) const {
  llvm::DenseMap<const ir::Node *, const ir::Node *> Replacements;
  llvm::DenseSet<const ir::Module *> Concerned;
  std::set<std::pair<Position, llvm::StringRef>> MayRemain;
  for (const Candidate &Old : Before.Candidates)
    if (Old.IsReported)
      MayRemain.emplace(Old.Found.At, Old.Check->Name);
  for (const Fix *Change : Changes)
    for (auto [By, Proposal] : Change->Proposers) {
      Replacements[Proposal->Before] = Proposal->After;
      Concerned.insert(Proposal->In->Home);
      MayRemain.erase({By->Found.At, By->Check->Name});
    }
  Request Trial{Job.Sources, Job.LeftOut, Job.Kernels, Job.Entries};
  std::deque<ir::Module> Patched;
  for (auto &[Module, Wanted] : Trial.Sources) {
    if (!Concerned.contains(Module))
      continue;
    ir::Module &Copy = Patched.emplace_back();
    static_cast<ir::ModuleContents &>(Copy) = *Module;
    for (const ir::Function *&Function : Copy.Functions) {
      ir::Function *Edited = Copy.make(*Function);
      Edited->Body = patch(*Function->Body, Replacements, Copy);
      Function = Edited;
    }
    Module = &Copy;
  }
  Judgement After(Trial, Binder);
  return llvm::all_of(After.Candidates, [&](const Candidate &New) {
    return !New.IsReported ||
           MayRemain.contains({New.Found.At, New.Check->Name});
  });
}

/// No fix that is left out passes on top of the others, so applying the result
/// leaves nothing to fix.
std::vector<const Fix *>
FixChooser::keepThoseThatPass(std::vector<const Fix *> Changes) const {
  if (Changes.empty() || passesTrial(Changes))
    return Changes;
  std::vector<const Fix *> Kept;
  unsigned Trials = 0;
  for (bool Added = Changes.size() > 1; std::exchange(Added, false);)
    for (const Fix *Change : Changes) {
      if (llvm::is_contained(Kept, Change))
        continue;
      Kept.push_back(Change);
      if (++Trials <= MaxTrials && passesTrial(Kept))
        Added = true;
      else
        Kept.pop_back();
    }
  return Trials <= MaxTrials ? Kept : std::vector<const Fix *>();
}

llvm::DenseMap<const Candidate *, std::vector<Edit>> FixChooser::choose() {
  std::deque<Fix> All;
  auto FixOf = [&](const FixProposal &Proposal) -> Fix & {
    auto Known = llvm::find_if(
        All, [&](const Fix &Other) { return *Other.Edits == Proposal.Edits; });
    return Known != All.end() ? *Known : All.emplace_back(Fix{&Proposal.Edits});
  };
  for (const Candidate &One : Before.Candidates)
    for (const FixProposal &Proposal : One.Fixes)
      FixOf(Proposal).Proposers.emplace_back(&One, &Proposal);

  llvm::MapVector<const Candidate *, const Fix *> Best;
  llvm::SetVector<const Fix *, std::vector<const Fix *>> Safe;
  for (const Candidate &One : Before.Candidates)
    for (const FixProposal &Proposal : One.Fixes)
      if (const Fix &Change = FixOf(Proposal);
          One.IsReported && coversAllText(Change) && coversAllUses(Change)) {
        Safe.insert(Best[&One] = &Change);
        break;
      }
  std::vector<const Fix *> Offered = keepThoseThatPass(Safe.takeVector());
  llvm::DenseMap<const Candidate *, std::vector<Edit>> Chosen;
  for (auto [One, Change] : Best)
    if (llvm::is_contained(Offered, Change))
      Chosen[One] = *Change->Edits;
  return Chosen;
}

llvm::DenseMap<const Candidate *, std::vector<Edit>>
chooseFixes(const Request &Job, const Judgement &Before,
            binding::KernelBinder &Binder) {
  return FixChooser(Job, Before, Binder).choose();
}

} // namespace ocltidy::report
