// What one evaluation tells another of a field or global. It is plain data,
// whose values lie in an arena that outlasts them both.

#ifndef OPENCL_TIDY_CHECKS_MODELS_DEFINITION_H
#define OPENCL_TIDY_CHECKS_MODELS_DEFINITION_H

#include "checks/models/Knowledge.h"

namespace ocltidy::models {

/// Which of the places with one key is meant. What is left open matches any.
struct Position {
  /// The member that holds the field's record.
  const ir::Field *Outer = nullptr;
  /// The handle is an element of the array or container, at this offset.
  bool IsElement = false;
  std::optional<int64_t> Offset;

  llvm::StringRef outerKey() const { return Outer ? Outer->Key : ""; }
  bool mayBe(const Position &Other) const {
    return IsElement == Other.IsElement &&
           (!Outer || !Other.Outer || outerKey() == Other.outerKey()) &&
           (!Offset || !Other.Offset || Offset == Other.Offset);
  }
  auto tie() const { return std::tuple(outerKey(), IsElement, Offset); }
};

/// A buffer's size is Unit times the product of Counts, which are members of
/// the record that holds the buffer.
struct Proportion {
  llvm::SmallVector<const ir::Field *, 2> Counts;
  Value Unit;
  /// Equal for proportions that mean the same.
  std::string Identity;
  /// The stores to Counts that came with a buffer to match.
  llvm::SmallVector<const ir::Node *, 2> Stores;
};

/// A store to a field or global that one evaluation saw.
struct Definition {
  llvm::StringRef Key;
  Position At;
  const ir::Node *Store = nullptr;
  Value Holds;
  /// Equal for values that are the same as far as any check can tell. Empty for
  /// a value that must not be assumed elsewhere.
  std::string Identity;
  /// What all kernels that it may be have in common.
  const KernelInfo *Kernel = nullptr;
  /// Those that all of the evaluation's stores to Key have kept.
  std::vector<Proportion> Proportions;
};

} // namespace ocltidy::models

#endif
