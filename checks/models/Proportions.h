// Finds how the size of a buffer in a record follows from the counts beside it,
// as in `bytes(this->buffer) == 4 * this->count`.

#ifndef OPENCL_TIDY_CHECKS_MODELS_PROPORTIONS_H
#define OPENCL_TIDY_CHECKS_MODELS_PROPORTIONS_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Definition.h"

namespace ocltidy::models {

class ProportionFinder {
public:
  ProportionFinder(eval::Evaluator &Eval, Knowledge &Known)
      : Eval(Eval), Known(Known) {}

  void stored(const Value &Pointer, const Value &New, const ir::Node &Store);
  /// Those under which each store to \p Key went with one to each count.
  std::vector<Proportion> find(llvm::StringRef Key) const;
  /// The buffer at \p Pointer, if its counts are still those that \p Fill
  /// holds. Apart from its size, it is like \p Model.
  std::optional<Value> recall(const Value &Pointer, const ir::Type &Ty,
                              const eval::Filler &Fill, const Proportion &Rule,
                              Quantity Unit, const Event &Model);

private:
  struct MemberStore {
    Value Record;
    const ir::Field *Member;
    Value New;
    const ir::Node *At;
    Path Reached;
  };
  using Log = llvm::SmallVector<MemberStore, 1>;

  std::optional<Proportion> relate(const Log &Buffers,
                                   llvm::ArrayRef<const Log *> Counts) const;

  eval::Evaluator &Eval;
  Knowledge &Known;
  llvm::MapVector<llvm::StringRef, Log> Logs;
};

} // namespace ocltidy::models

#endif
