// Writes the steps of commands that move data, of wait lists and of queries.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_TRANSFERS_H
#define OPENCL_TIDY_CHECKS_WITNESS_TRANSFERS_H

#include "checks/witness/Run.h"

namespace ocltidy::witness {

/// Null, after refusing, for a call that the replayer cannot make.
Step *replayCommand(Run &Out, const Event &Call);
/// The name of the pointer that \p Map returns.
const std::string &mappingName(Run &Out, const Event &Map);
void replayQuery(Run &Out, const Event &Call);
void addWaitList(Run &Out, Step &Command, const Event &Call);
/// An object for \p Made, or a stand-in; empty for a kind that has none.
std::string useObject(Run &Out, ir::HandleKind Kind, const Event *Made);

/// A command on one range of a buffer.
Step &replayLinear(Run &Out, const Event &Call);

} // namespace ocltidy::witness

#endif
