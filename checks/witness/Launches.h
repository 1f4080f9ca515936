// Writes the steps that create a kernel, set its arguments and launch it.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_LAUNCHES_H
#define OPENCL_TIDY_CHECKS_WITNESS_LAUNCHES_H

#include "checks/witness/Run.h"

namespace ocltidy::witness {

/// Whether the witness holds the source of \p Kernel.
bool isUsable(Run &Out, const binding::KernelInfo *Kernel);
/// The name of the program of \p Kernel, or else of a probe.
std::string useProgram(Run &Out, const binding::KernelInfo *Kernel,
                       const ir::Type *Element = nullptr);
std::string addKernel(Run &Out, const binding::KernelInfo *Kernel,
                      const Event *Made);
/// Sets the arguments and launches. \p Call is a launch; or else it creates
/// a kernel or sets an argument, and one work-item stands in for the launch.
Step &replayLaunch(Run &Out, const Event &Call);
/// A probe fills \p Count elements of \p Into.
void probeStore(Run &Out, Memory &Into, const ir::Type *Element, int64_t Count);
/// A probe copies the argument that \p SetArg passes into a result.
/// \p Declared is the type of the parameter, if that is known.
void probeValue(Run &Out, const Event &SetArg, const ir::Type *Declared);
/// A probe fills \p Count elements of the local memory that \p SetArg sizes.
void probeLocal(Run &Out, const Event &SetArg, const ir::Type *Element,
                int64_t Count);

} // namespace ocltidy::witness

#endif
