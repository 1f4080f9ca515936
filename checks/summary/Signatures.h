// The effects of a function that has no body, from what its declaration and the
// standards say.

#ifndef OPENCL_TIDY_CHECKS_SUMMARY_SIGNATURES_H
#define OPENCL_TIDY_CHECKS_SUMMARY_SIGNATURES_H

#include "checks/summary/Effects.h"

namespace ocltidy::summary {

struct CallSite {
  const ir::Module &Home;
  const ir::Node &Call;
  /// For a call through a pointer, the target if that is known.
  const ir::Callee &Callee;
  /// In the order of the parameters; a constructor's object is Call itself.
  llvm::ArrayRef<const ir::Node *> Arguments;
};

/// Whether \p Site is an algorithm that is done with its callables when it
/// returns.
bool callsBackAtOnce(const CallSite &Site);

/// Leaves out what the arguments in \p Called do when they are called.
Effects effectsBySignature(const CallSite &Site, const api::Function *Api,
                           llvm::ArrayRef<size_t> Called = {});

/// What \p Api does with the handle that it is given as \p Is.
EffectSet effectOn(api::Role Is, const api::Function &Api);

/// The effect of storing a value of type \p Ty.
inline Effect storeOf(const ir::Type &Ty) {
  if (Ty.is(ir::TypeKind::Array))
    return storeOf(*Ty.Element);
  bool IsData =
      Ty.is(ir::TypeKind::Real) || Ty.is(ir::TypeKind::Vector) ||
      Ty.is(ir::TypeKind::Text) ||
      (Ty.is(ir::TypeKind::Integer) && Ty.Size < 4 && !Ty.isBoolean());
  return IsData ? Fills : Writes;
}

} // namespace ocltidy::summary

#endif
