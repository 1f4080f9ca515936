// Turns a call of the C API or of the bindings into one form of Event, by
// reading its arguments and the memory that they point to.

#ifndef OPENCL_TIDY_CHECKS_MODELS_CALLREADER_H
#define OPENCL_TIDY_CHECKS_MODELS_CALLREADER_H

#include "checks/models/Knowledge.h"
#include "checks/models/Texts.h"

namespace ocltidy::models {

class CallReader {
public:
  CallReader(eval::Evaluator &Eval, Texts &Strings, const Knowledge &Known,
             const eval::Invocation &Call);

  Event Read;
  /// Options, Name: the text of that argument, where known.
  const eval::Text *Text = nullptr;
  /// CreateKernel: what the program was built with, where known.
  const eval::Text *BuildOptions = nullptr;

  /// Some handle, pointer or text depends on this condition and was read as
  /// unknown. Reading again under each outcome gives definite events.
  std::optional<eval::Condition> Undecided;
  /// An outcome is a guess if it could contradict what else is known.
  eval::Reasons Why;

private:
  Value definite(const Value &V);
  Operand operand(const Value &V, const Site *At, llvm::StringRef Name);
  const eval::Text *definiteText(const Value &V);
  void readOther(size_t Index, const api::Parameter &Param);
  void readArgument(size_t Index, const api::Parameter &Param);
  void readTyped(size_t Index, const api::Parameter &Param);
  void readExtent(Role Is, const Operand &Whole, const ir::Type &Declared);
  void readIterators();
  void readImage();
  void readProperties();
  void readSubRegion();
  void readSource(size_t Index);
  void readWaitList();
  void readKernel();
  void readMembers(const Value &Pointer, const ir::Type &Ty, int64_t Offset);
  Operand field(const Operand &Record, int64_t Offset, const ir::Type &Ty,
                llvm::StringRef Name);
  void supply(Role Is, llvm::StringRef Name, Quantity Q);

  eval::Evaluator &Eval;
  Texts &Strings;
  const Knowledge &Known;
  const eval::Invocation &Call;
  const api::Function &Api;
};

/// The type of cl_event on a host whose pointers have \p Size bytes.
const ir::Type &eventType(int64_t Size);

/// Where a kernel object keeps the call that set its argument \p Index.
inline eval::Place argumentPlace(int64_t Index) {
  return eval::Place::span(8 * Index, 8 * Index + 8);
}

} // namespace ocltidy::models

#endif
