#include "checks/eval/BackwardJumps.h"
#include "checks/ir/Spelling.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using ocltidy::ir::Op;

namespace ocltidy::eval {

namespace {
/// How often each label is placed, and jumped to, within some code.
struct Jumps {
  llvm::SmallDenseMap<int64_t, unsigned> Labels, Gotos;
  bool HasCases = false;

  explicit Jumps(llvm::ArrayRef<const ir::Node *> Code) {
    for (const ir::Node *Statement : Code)
      ir::walk(*Statement, [&](const ir::Node &Part) {
        if (Part.is(Op::Label) || Part.is(Op::Goto))
          ++(Part.is(Op::Label) ? Labels : Gotos)[Part.Value];
        HasCases |= Part.is(Op::Case);
      });
  }
};
} // namespace

/// The steps of the block in which \p Label stands, from that label on.
static llvm::ArrayRef<const ir::Node *> stepsFrom(const ir::Node &Code,
                                                  int64_t Label) {
  for (auto [Index, Step] : llvm::enumerate(Code.Operands)) {
    if (!Step->has(ir::HasLabel))
      continue;
    if (Code.is(Op::Block) && Step->is(Op::Block) && (*Step)[0].is(Op::Label) &&
        (*Step)[0].Value == Label)
      return Code.Operands.drop_front(Index);
    if (llvm::ArrayRef<const ir::Node *> Found = stepsFrom(*Step, Label);
        !Found.empty())
      return Found;
  }
  return {};
}

/// The steps up to a return, if nothing else leads out of them.
static llvm::ArrayRef<const ir::Node *>
wayOut(llvm::ArrayRef<const ir::Node *> Steps) {
  const auto *Last = llvm::find_if(Steps, [&](const ir::Node *Step) {
    return (Step == Steps.front() ? (*Step)[1] : *Step).is(Op::Return);
  });
  if (Last == Steps.end())
    return {};
  Steps = Steps.take_front(Last - Steps.begin() + 1);
  Jumps Inside(Steps);
  bool Breaks = false;
  for (const ir::Node *Step : Steps)
    ir::walk(*Step, [&](const ir::Node &Part) {
      Breaks |= Part.is(Op::Break) || Part.is(Op::Continue);
    });
  return Inside.Labels.size() == 1 && Inside.Gotos.empty() && !Breaks
             ? Steps
             : Steps.take_front(0);
}

BackwardJump describeJumpsBack(const ir::Node &Body, int64_t Label) {
  llvm::ArrayRef<const ir::Node *> Steps = stepsFrom(Body, Label);
  if (llvm::ArrayRef<const ir::Node *> Exit = wayOut(Steps); !Exit.empty())
    return {{Exit.begin(), Exit.end()}, /*IsExit=*/true};

  while (!Steps.empty() && !Jumps(Steps.back()).Gotos.contains(Label))
    Steps = Steps.drop_back();
  // The steps are a loop of their own if no jump leads into them. One to the
  // label itself may also come from before it.
  Jumps All(&Body), Inside(Steps);
  unsigned Back = 0;
  ir::walk(Body, [&](const ir::Node &Part) {
    Back += Part.is(Op::Goto) && Part.Value == Label && Part.has(ir::LoopHead);
  });
  bool IsClosed =
      !Steps.empty() && !Inside.HasCases &&
      llvm::all_of(Inside.Labels, [&](auto Placed) {
        return Inside.Gotos.lookup(Placed.first) ==
               (Placed.first == Label ? Back : All.Gotos.lookup(Placed.first));
      });
  if (!IsClosed)
    return {{&Body}};
  return {{Steps.begin(), Steps.end()}};
}

} // namespace ocltidy::eval
