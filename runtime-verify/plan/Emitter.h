// Collects the calls of one run, and counts the memory that they take.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_EMITTER_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_EMITTER_H

#include "runtime-verify/plan/Plan.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ocltidy::verify {

using Arguments = std::vector<Argument>;

/// So that a planned call reads like the call itself.
inline constexpr Slot Null = Slot::Null;

/// What one parameter of a step's call gets in place of its own argument.
struct WrongArgument {
  std::string Parameter;
  uint64_t Value = 0;
};

class Emitter {
public:
  explicit Emitter(Plan &Whole) : Whole(Whole) {}

  /// With \p Inject, the call that the step stands for is made to fail, and
  /// the run goes on. With \p Given, it is likely to fail, and the run ends.
  void beginStep(bool Inject, std::optional<WrongArgument> Given);
  void endStep() { Injecting = false; }
  bool isInjecting() const { return Injecting; }
  /// Whether a call of the step at hand has been made to fail.
  bool hasInjected() const { return Injected; }

  Slot addSlot(std::string Name) { return Whole.addSlot(std::move(Name)); }
  /// A call of the replayer's own.
  void emit(std::string Function, Arguments Args, Slot Result = Null);
  /// The call that the step stands for. If it is to fail, argument \p Spoiled
  /// becomes zero, which is never valid there.
  void call(std::string Function, Arguments Args, Slot Result = Null,
            size_t Spoiled = 0);

  /// Counts an allocation towards the limits. Throws InputError.
  void account(uint64_t Bytes);
  /// Zeroed host memory of the replayer's own.
  Slot scratch(uint64_t Size);

  /// Where an argument of an emitted call is.
  struct ArgumentPlace {
    size_t CallIndex;
    size_t ArgumentIndex;
  };
  ArgumentPlace argumentOfLastCall(size_t Index) const;
  /// Replaces the 0 that stood in for a number which was not known yet.
  void fillIn(ArgumentPlace Place, uint64_t Number);

  std::vector<Call> take() { return std::move(Calls); }

private:
  Plan &Whole;
  std::vector<Call> Calls;
  uint64_t Allocated = 0;
  bool Injecting = false;
  bool Injected = false;
  std::optional<WrongArgument> Wrong;
};

} // namespace ocltidy::verify

#endif
