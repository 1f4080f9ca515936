// Follows the memory that holds a text: whether it lives, and whether anything
// ends the text.

#ifndef OPENCL_TIDY_CHECKS_MODELS_TEXTSTORAGE_H
#define OPENCL_TIDY_CHECKS_MODELS_TEXTSTORAGE_H

#include "checks/eval/Evaluator.h"

namespace ocltidy::models {

class TextStorage {
public:
  explicit TextStorage(eval::Evaluator &Eval) : Eval(Eval) {}

  /// Whether a zero may follow once \p Bytes are read to \p Pointer.
  bool mayEndAfter(const eval::Value &Pointer, eval::Quantity Bytes) const;
  void leftUnterminated(const eval::Object &Memory, const ir::Node &At);
  /// Any store, on any path, may be the terminator.
  void written(const eval::Object &Memory) { RawReads.erase(&Memory); }
  void died(const eval::Object &Memory, const ir::Node &At);

  /// The read that has left \p Memory with no terminator, or null.
  const eval::Site *findRawRead(const eval::Object &Memory) const;
  /// Where \p Memory has surely ended, or null.
  const eval::Site *findDeath(const eval::Object &Memory) const;

private:
  struct Occasion {
    const eval::Site *At;
    symbolic::Path Reached;
  };
  using Occasions = llvm::DenseMap<const eval::Object *, Occasion>;
  const eval::Site *findOnPath(const Occasions &All,
                               const eval::Object &Memory) const;

  eval::Evaluator &Eval;
  Occasions RawReads, Deaths;
};

} // namespace ocltidy::models

#endif
