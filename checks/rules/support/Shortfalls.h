// Finds where a call or a kernel needs more memory than there is. Several
// checks read these, each for the cause that it knows.

#ifndef OPENCL_TIDY_CHECKS_RULES_SUPPORT_SHORTFALLS_H
#define OPENCL_TIDY_CHECKS_RULES_SUPPORT_SHORTFALLS_H

#include "checks/rules/Violation.h"

namespace ocltidy::rules {

struct Shortfall {
  enum Limit : uint8_t { Buffer, Local, Host, Image, Mapping };

  Limit Of = Buffer;
  /// The transfer or launch that needs the memory.
  const Event *Use = nullptr;
  /// The call that sized it; null for Host.
  const Event *Sized = nullptr;
  /// In bytes; for Image, in pixels along Dimension.
  Quantity Need, Have;
  Scenario Here;
  /// The type that Use works in, where known.
  const ir::Type *Element = nullptr;
  /// For a launch: the access, and the call that passed the memory.
  const binding::Access *Touch = nullptr;
  const Event *Argument = nullptr;
  /// For Host.
  const HostData *Data = nullptr;
  /// For Mapping: the host's access.
  const Site *Accessed = nullptr;
  /// For Image.
  unsigned Dimension = 0;
  /// The operand of Sized that is too small.
  Role Side = Role::Size;

  /// Need in whole elements; null without Element.
  Quantity neededElements() const;
  /// Adds the note that says what is needed, and makes that the effect.
  void cite(Violation &To) const;
};

std::vector<Shortfall> findShortfalls(const Trace &Seen);

/// The bytes in a row of the region that \p Call transfers; null if unknown.
Quantity rowBytes(const Event &Call);

} // namespace ocltidy::rules

#endif
