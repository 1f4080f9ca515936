// Typed loads and stores through pointers, which the environment hears of.

#ifndef OPENCL_TIDY_CHECKS_EVAL_MEMORYACCESS_H
#define OPENCL_TIDY_CHECKS_EVAL_MEMORYACCESS_H

#include "checks/eval/Part.h"

namespace ocltidy::eval {

class MemoryAccess : public Part {
public:
  using Part::Part;

  Object &allocate(Object::ObjectKind Kind, const ir::Type *Ty, Quantity Bytes,
                   Filler::FillerKind Holds, const ir::Node &At);
  Value temporary(const ir::Type &Ty);
  void release(const Value &Pointer, const ir::Node &At);

  Value element(const Value &Pointer, const ir::Type &Ty, const Value &Index,
                const ir::Node &At);
  Value load(const Value &Pointer, const ir::Type &Ty, const ir::Node &At);
  /// Like load, but no access as far as the environment is concerned.
  Value peek(const Value &Pointer, const ir::Type &Ty,
             const ir::Node *Source = nullptr);
  /// The value of an argument, whether or not it is passed by reference.
  Value argument(const Invocation &Call, size_t I);
  /// An access that only the environment hears of.
  void touch(const Value &Pointer, const ir::Type &Ty, bool Writes,
             const ir::Node &At);

  void store(const Value &Pointer, const ir::Type &Ty, Value New,
             const ir::Node &At);
  /// Stores \p Source, which is a pointer if \p Ty is an aggregate.
  void assign(const Value &Pointer, const ir::Type &Ty, const Value &Source,
              const ir::Node &At, bool Moves = false);
  /// What a copy of \p Original holds: containers get storage of their own.
  Value copied(const Value &Original, const ir::Type &Ty);
  /// Forgets what \p Pointer points into; an outside source fills it.
  void overwrite(const Value &Pointer, Filler::FillerKind With = Filler::Input,
                 Provenance From = Provenance::World);

private:
  bool storeCharacter(const Value &Pointer, const Value &New);
  std::optional<Value> select(const Value &Pointer, const ir::Type &Ty);
  void ownParts(const Value &Pointer, const Value &Source, const ir::Type &Ty,
                bool Moves);
};

} // namespace ocltidy::eval

#endif
