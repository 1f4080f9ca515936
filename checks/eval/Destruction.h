// Ends the lives of variables, temporaries and what smart pointers own, and
// runs their destructors and deleters.

#ifndef OPENCL_TIDY_CHECKS_EVAL_DESTRUCTION_H
#define OPENCL_TIDY_CHECKS_EVAL_DESTRUCTION_H

#include "checks/eval/Part.h"

namespace ocltidy::eval {

class Destruction : public Part {
public:
  using Part::Part;

  void destroy(const Value &Pointer, const ir::Type &Ty, const ir::Node &At);
  /// Does what `delete` does. \p Declared is the type that it is applied to.
  void deleteObject(const Value &Pointer, const ir::Type *Declared,
                    bool IsArray, const ir::Node &At);
  /// Ends the variables in scope from number \p Begin up to \p End, on the
  /// current path only.
  void endScope(size_t Begin, const ir::Node &At, size_t End = SIZE_MAX);

  /// \p Made was created by \p E, a Temporary node.
  void addTemporary(Object &Made, const ir::Node &E);
  size_t temporaryCount() const { return Temporaries.size(); }
  /// Ends, on the current path, all but the first \p Count temporaries.
  void endTemporaries(size_t Count);
  void dropTemporaries(size_t Count) { Temporaries.truncate(Count); }

  /// The smart pointer that \p E, an Own node, makes.
  Value own(const ir::Node &E);
  /// A copy of the shared pointer \p Held.
  Value share(const Value &Held);
  /// A smart pointer of type \p Ty gives up \p Held.
  void disown(const Value &Held, const ir::Type &Ty, const ir::Node &At);
  /// A library has copied the objects at \p Pointer, whose constructors may
  /// have taken a share of whatever they hold.
  void copiedByLibrary(const Value &Pointer);

private:
  void destroyWrapper(const Value &Pointer, const ir::Type &Ty,
                      const ir::Node &At);
  struct Temporary {
    Object *Made;
    const ir::Node *At;
    /// Some paths through its statement do not create it.
    bool IsConditional;
  };

  void summarise(const Value &Pointer, const ir::Type &Ty);
  void dispose(const Value &Held, const ir::Type &Ty, const ir::Node &At);
  Object &controlBlock(const Value &Managed, int64_t Owners);

  llvm::SmallVector<Temporary> Temporaries;
};

} // namespace ocltidy::eval

#endif
