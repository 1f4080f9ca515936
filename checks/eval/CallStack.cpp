#include "checks/eval/CallStack.h"
#include "checks/eval/Evaluator.h"

namespace ocltidy::eval {

const ir::Type &CallStack::sizeType() const {
  static const ir::Type Narrow{
      .Kind = ir::TypeKind::Integer, .Name = "size_t", .Size = 4};
  return frame().Home->PointerSize == 4 ? Narrow : Memory::Word;
}

const ir::Type &CallStack::pointerType() const {
  static const ir::Type Narrow{.Kind = ir::TypeKind::Other, .Size = 4};
  return frame().Home->PointerSize == 4 ? Narrow : Memory::Address;
}

Object &CallStack::local(int64_t Index) {
  assert(static_cast<size_t>(Index) < Active->Locals.size() &&
         "not a variable of this call");
  Object *&Storage = Active->Locals[Index];
  // A goto can skip the declaration.
  if (!Storage) {
    const ir::Variable &Declared = frame().Function->Code->Locals[Index];
    Storage = &World.object({.Name = Declared.Name,
                             .Ty = Declared.Ty,
                             .Declared = Declared.Loc,
                             .MadeIn = Active->Call,
                             .Default = {Filler::Forgotten}});
  }
  return *Storage;
}

void CallStack::forEachVariable(
    llvm::function_ref<void(const Object &)> Visit) const {
  for (const Activation *Call = Active; Call; Call = Call->Outer) {
    for (const Object *Variable : Call->Scope)
      Visit(*Variable);
    if (const Object *Result = Call->Result.object())
      Visit(*Result);
  }
}

} // namespace ocltidy::eval
