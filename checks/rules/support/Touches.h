// Which bytes of a memory object a command reads and writes.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_TOUCHES_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_TOUCHES_H

#include "checks/rules/Violation.h"

namespace ocltidy::rules {

/// Bytes that a command surely touches. An image counts by its first pixel.
struct Touch {
  const Event *Call = nullptr;
  /// The buffer or image; for a sub-buffer, its parent.
  const Object *Memory = nullptr;
  /// A kernel's may depend on the work-item.
  Quantity Begin, End;
  bool Writes = false;
  /// For a launch.
  const Access *By = nullptr;

  /// \p Reached, for the work-items that make the access.
  Path within(Path Reached) const;
};

/// For a launch, the first read and the first write through each parameter.
llvm::SmallVector<Touch, 2> findTouches(const Event &Call);

/// Whether \p Call may change \p Memory, or give it another name.
bool mayWrite(const Event &Call, const Object &Memory);

/// Whether \p Given may be \p Handle under another name.
bool mayBe(const Operand &Given, const Object &Handle);

} // namespace ocltidy::rules

#endif
