// Tells whether a kernel takes the data behind a parameter as numbers of the
// declared type, or only moves its bits.

#ifndef OPENCL_TIDY_CHECKS_BINDING_COMPUTATIONS_H
#define OPENCL_TIDY_CHECKS_BINDING_COMPUTATIONS_H

#include "checks/program/Program.h"

namespace ocltidy::binding {

struct Computations {
  /// Where it computes with what it loads, and where it stores what it has
  /// computed. Each is null if it does not.
  const ir::Node *Consumes = nullptr, *Produces = nullptr;
  /// It looks at the bits, or views them as another type.
  bool Reinterprets = false;
};

Computations findComputations(const program::Program &Code,
                              const program::FunctionInfo &Kernel,
                              unsigned Param);

/// Whether what \p Kernel loads at \p Loc goes into a variable that only some
/// branches use.
bool mayDiscardLoad(const program::FunctionInfo &Kernel,
                    const ir::Location &Loc);

} // namespace ocltidy::binding

#endif
