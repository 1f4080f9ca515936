// The summary element of an array or container: what is known of a handle that
// is read from it at a place whose own value was lost.

#ifndef OPENCL_TIDY_CHECKS_MODELS_ELEMENTS_H
#define OPENCL_TIDY_CHECKS_MODELS_ELEMENTS_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"

namespace ocltidy::models {

/// Whether \p A and \p B make objects that no check can tell apart.
bool makeTheSame(const Event &A, const Event &B);

/// A handle that is not known to be any one object, but that a call like
/// \p Creation has made.
Value oneLike(const Event &Creation, Value Unknown, Knowledge &Known);

/// Nothing unless all handles that were ever put there are alike.
std::optional<Value> recallElement(eval::Evaluator &Eval, Knowledge &Known,
                                   const Value &Pointer, const ir::Type &Ty,
                                   const eval::Filler &Fill);

} // namespace ocltidy::models

#endif
