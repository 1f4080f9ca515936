#include "checks/models/Elements.h"

using ocltidy::ir::HandleKind;

namespace ocltidy::models {

bool makeTheSame(const Event &A, const Event &B) {
  if (A.Kernel || B.Kernel)
    return A.Kernel == B.Kernel && A.Kernel->Function;
  if (A.Does != B.Does ||
      (A.Does != Operation::CreateBuffer && A.Does != Operation::CreateImage) ||
      A.PixelSize != B.PixelSize || A.ImageType != B.ImageType)
    return false;
  return llvm::all_of(std::array{Role::Size, Role::Flags, Role::Width,
                                 Role::Height, Role::Depth},
                      [&](Role Is) {
                        Quantity X = A[Is].quantity(), Y = B[Is].quantity();
                        return (!A[Is] && !B[Is]) ||
                               (X.sameValue(Y) && !X.has(symbolic::HasRanged));
                      });
}

Value oneLike(const Event &Creation, Value Unknown, Knowledge &Known) {
  assert(Unknown.is(Value::Handle) && Unknown.Target->Kind == Object::Foreign &&
         "a known object has its own creation");
  Known.Creations[Unknown.Target] = &Creation;
  return Unknown;
}

static bool holdsKernels(const ir::Type &Ty) {
  return Ty.is(ir::TypeKind::Pointer) &&
         Ty.Element->Handle == HandleKind::Kernel;
}

std::optional<Value> recallElement(eval::Evaluator &Eval, Knowledge &Known,
                                   const Value &Pointer, const ir::Type &Ty,
                                   const eval::Filler &Fill) {
  const Object &In = *Pointer.Target;
  bool IsKernel = Ty.Handle == HandleKind::Kernel || holdsKernels(Ty);
  if (Fill.Kind != eval::Filler::Forgotten ||
      (!IsKernel && Ty.Handle != HandleKind::Memory))
    return std::nullopt;
  const eval::History *Past = Eval.Mem.history(In);
  if (!Past || Past->IsTruncated ||
      (!Eval.Mem.isOwn(In) && In.Default.Kind != eval::Filler::Zero))
    return std::nullopt;
  eval::Place Where = eval::Place::of(Pointer, Ty);
  // Code that is out of view may keep a table of kernels, but it is its owner
  // who fills it. Buffers are replaced as data grows.
  if (Eval.Mem.Escaped.audience(In, Where) &&
      !(IsKernel && In.Kind == Object::Heap))
    return std::nullopt;
  if (const ir::Field *Member = Pointer.Member;
      Member && Eval.Mem.Escaped.audience(In, Where) &&
      (Eval.Code.stores(Member->Key).Stores.size() > 1 ||
       Eval.Code.openness(*Member) == program::Openness::Open))
    return std::nullopt;

  std::optional<Value> First;
  bool Agree = true;
  for (const eval::Cell &Store : Past->Stores) {
    if (!Store.Where.mayOverlap(Where))
      continue;
    Agree &= Store.Ty != nullptr;
    eval::forEachLeaf(Store.Holds, [&](const Value &One) {
      if (One.isNull())
        return;
      First = First.value_or(One);
      const Event *A = Known.creation(*First), *B = Known.creation(One);
      Agree &= holdsKernels(Ty) ? One.is(Value::Pointer) && One.sameAs(*First)
                                : A && B && makeTheSame(*A, *B);
    });
  }
  if (!First || !Agree)
    return std::nullopt;
  return holdsKernels(Ty)
             ? *First
             : oneLike(*Known.creation(*First),
                       Eval.World.filled(Fill, Where, Ty, nullptr), Known);
}

} // namespace ocltidy::models
