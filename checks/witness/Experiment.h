// What a witness is to show: the flagged calls, and how its control differs.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_EXPERIMENT_H
#define OPENCL_TIDY_CHECKS_WITNESS_EXPERIMENT_H

#include "checks/rules/Violation.h"

namespace ocltidy::witness {

/// A number that the control run has in place of the program's.
struct Correction {
  const trace::Event *Call = nullptr;
  api::Role Is = api::Role::None;
  symbolic::Quantity Value;
  /// Which number, where the role is an origin, a region or a range.
  unsigned Item = 0;
};

/// What the control does differently, besides its corrections.
enum class Remedy : uint8_t {
  None,
  /// Focus sets an argument; pass what the kernel declares, at a valid index.
  MatchParameter,
  /// Focus launches; set the arguments that it leaves unset.
  SetAllArguments,
  /// Focus creates a kernel; ask for KernelName.
  RenameKernel,
  /// Focus sets an argument; lay out the host's Element as the kernel does.
  KernelLayout,
  /// Focus launches; pass its arrays as size_t.
  WidenRanges,
  /// Focus launches; use the dimensions that the kernel uses.
  MatchDimensions,
  /// Focus asks for information; give it the type that the query has.
  MatchQuery,
  /// Focus waits; list exactly the events that exist.
  MatchWaitList,
};

struct Experiment {
  /// The call at which the symptom shows. Null with Danger or Loss.
  const trace::Event *Focus = nullptr;
  /// Where the contradiction holds; for a lost status, on the path of Focus.
  std::optional<symbolic::Scenario> Here;
  llvm::SmallVector<Correction, 1> Corrections;
  Remedy Cure = Remedy::None;
  /// The type of the data, where known.
  const ir::Type *Element = nullptr;
  /// The kernel's access that shows the symptom, if one does.
  const binding::Access *Touch = nullptr;
  /// The claim is that an offset points inside an element.
  bool SplitsElement = false;
  std::string KernelName;
  /// Why no replay can show it, if none can.
  llvm::StringRef Refusal;
  const trace::Hazard *Danger = nullptr;
  const status::LostStatus *Loss = nullptr;
  rules::Mistake What;

  /// The mistake, if it is of that kind.
  template <typename T> const T *as() const { return std::get_if<T>(&What); }
  /// Whether the driver has to refuse a number of the flagged run.
  bool hasRefusedNumber() const {
    return as<rules::WrongNumber>() && as<rules::WrongNumber>()->IsRefused;
  }
};

Experiment planExperiment(const rules::Violation &Found);

} // namespace ocltidy::witness

#endif
