// Copies values from one arena to another, with the objects that they refer to
// and the calls that created those.

#ifndef OPENCL_TIDY_CHECKS_MODELS_TRANSPLANT_H
#define OPENCL_TIDY_CHECKS_MODELS_TRANSPLANT_H

#include "checks/models/Knowledge.h"

namespace ocltidy::models {

class Transplant {
public:
  Transplant(const Knowledge &From, Knowledge &To) : From(From), To(To) {}

  /// The way back, on which each copy becomes its original again.
  Transplant reversed(Knowledge &Origin) const;

  Value copy(const Value &V);
  /// Null unless it has been copied.
  Object *copyOf(const Object &Original) const {
    return Objects.lookup(&Original);
  }
  bool hasCopied(const symbolic::Symbol &Original) const {
    return Symbols.contains(&Original);
  }

private:
  Quantity copy(Quantity Q);
  const eval::Text *copy(const eval::Text *Characters);
  const Frame *copy(const Frame *Call);
  const Site *copy(const Site *At);
  Object *copy(const Object *Original);
  const eval::Contents *copy(const eval::Contents *Held, Object &Of);
  Operand copy(const Operand &Given);
  HostData copy(HostData Data);
  void copyCreation(const Event &Original, Object &Made);

  const Knowledge &From;
  Knowledge &To;
  llvm::DenseMap<const symbolic::Symbol *, const symbolic::Symbol *> Symbols;
  llvm::DenseMap<const Object *, Object *> Objects;
  llvm::DenseMap<const Frame *, const Frame *> Frames;
  llvm::DenseMap<const Site *, const Site *> Sites;
};

} // namespace ocltidy::models

#endif
