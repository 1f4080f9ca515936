// Counts the references to OpenCL objects, and notices when one is used too
// late or never released.

#ifndef OPENCL_TIDY_CHECKS_MODELS_LIFETIMES_H
#define OPENCL_TIDY_CHECKS_MODELS_LIFETIMES_H

#include "checks/eval/Evaluator.h"
#include "checks/models/Knowledge.h"
#include "llvm/ADT/SmallSet.h"

namespace ocltidy::models {

/// The current path where \p If holds, unless that is ruled out.
std::optional<Path> pathWhere(const eval::Evaluator &Eval, eval::Condition If);

class Lifetimes {
public:
  Lifetimes(eval::Evaluator &Eval, const Knowledge &Known, Trace &Out)
      : Eval(Eval), Known(Known), Out(Out) {}

  /// \p Call made \p Handle.
  void created(Object &Handle, const Event &Call);
  /// Accounts for each handle that \p Call uses, retains or releases.
  void observe(const Event &Call);
  void checkAlive(const Value &Handle, const Event &Call);
  /// Whether the program surely has a reference to \p Handle.
  bool isAlive(const Object &Handle) const;
  void accessed(const Value &Pointer, const ir::Node &At);
  void overwritten(const Value &Handle, const ir::Node &At);
  void wrapperCopied(const Value &Handle);
  void wrapperDied(const Value &Handle, const ir::Node &At);
  void passEnded(unsigned FirstObject);
  void returned(const Frame &Call, const Value &Result, unsigned FirstObject);

private:
  Quantity references(const Value &Handle) const;
  void addReferences(const Value &Handle, int64_t Count, const Event *By,
                     const Site *At);
  /// The hazard of using \p Handle now, if it may be gone.
  std::optional<Hazard> findEnd(const Value &Handle);
  bool mayLeak(const Object &Handle) const;
  std::vector<const Object *> findLeaks(unsigned FirstObject,
                                        const Value &Kept);

  /// What gave up the last reference.
  struct End {
    const Event *Release;
    const Site *At;
  };

  eval::Evaluator &Eval;
  const Knowledge &Known;
  Trace &Out;
  /// The objects that could still leak, oldest first.
  std::vector<Object *> Candidates;
  /// Held by several wrappers, whose references are not counted.
  llvm::DenseSet<const Object *> Shared;
  llvm::SmallSet<ir::HandleKind, 4> RetainedUnseen;
  /// Set as an argument of a kernel that has not been launched since.
  llvm::DenseMap<const Object *, const Object *> AwaitingLaunch;
  llvm::DenseMap<const ir::Node *, const Object *> LeakedOnce;
  /// The outermost call that has returned each object.
  llvm::DenseMap<const Object *, const Site *> Receivers;
};

} // namespace ocltidy::models

#endif
