#include "checks/eval/Destruction.h"
#include "checks/eval/Evaluator.h"

using ocltidy::ir::TypeKind;

namespace ocltidy::eval {

void Destruction::destroy(const Value &Pointer, const ir::Type &Ty,
                          const ir::Node &At) {
  if (Ty.is(TypeKind::Sequence) || Ty.is(TypeKind::Text))
    return Eval.Access.release(Eval.Access.peek(Pointer, Ty), At);
  if (Ty.is(TypeKind::Wrapper))
    return Eval.Env.wrapperDied(Eval.Access.peek(Pointer, Ty), At);
  llvm::DenseSet<const Object *> Seen;
  if (Ty.is(TypeKind::Array) && Ty.Element->isAggregate())
    return Eval.Unfollowed.escape(Pointer, Reach::Reads, Seen);
  if (!Ty.Destructor.empty()) {
    const FunctionInfo *Destructor =
        Eval.Code.function(*Eval.Stack.frame().Home, Ty.Destructor);
    if (Destructor && Eval.Calls.shouldEnter(*Destructor, Pointer)) {
      Eval.Calls.enter(*Destructor, Pointer, {}, &At);
    } else if (!Destructor || Destructor->usesOpenCL()) {
      Eval.Unfollowed.escape(Pointer, Reach::UsesOpenCL, Seen);
      Eval.Env.unseenCode(Destructor ? Destructor->Operations : ~0U);
    }
  }
  for (const ir::Field *Field : llvm::reverse(Ty.Fields))
    if (isLive() && Field->Ty->Kind >= TypeKind::Array &&
        !Field->Ty->is(TypeKind::Handle))
      destroy(World.member(Pointer, *Field), *Field->Ty, At);
}

/// Ends the variables beyond the first \p Size, on the current path only.
void Destruction::endScope(size_t Size, const ir::Node &At) {
  for (size_t Index = Eval.Stack.Active->Scope.size();
       Index-- > Size && isLive();) {
    Object &Variable = *Eval.Stack.Active->Scope[Index];
    if (&Variable == Eval.Stack.Active->Result.object())
      continue;
    destroy(World.pointerTo(Variable, Variable.Ty), *Variable.Ty, At);
    if (Variable.Watched && isLive())
      Eval.Env.died(Variable, At);
    Mem.destroy(Variable);
  }
}

} // namespace ocltidy::eval
