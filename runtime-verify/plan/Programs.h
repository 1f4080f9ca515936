// The programs of a witness, and the set-up that all of its runs share.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_PLAN_PROGRAMS_H
#define OPENCL_TIDY_RUNTIME_VERIFY_PLAN_PROGRAMS_H

#include "runtime-verify/plan/Plan.h"

#include <compare>
#include <map>
#include <string>

namespace ocltidy::verify {

struct ProgramText {
  std::string Source;
  std::string Options;

  auto operator<=>(const ProgramText &) const = default;
};

/// The probe kernels for the element that \p Key of \p S describes.
struct Probe {
  Probe(Step &S, Step::Key Key);

  ProgramText Program;
  uint64_t ElementSize = 0;
};

/// The two calls that make a program.
struct ProgramCalls {
  Call Create;
  Call Build;
};

/// \p Handle receives the program.
ProgramCalls planBuild(Slot Handle, Slot Context, const ProgramText &Program);

/// Writes a plan's prologue. Building is most of a replay's time, so runs share
/// the context and its programs.
class SharedSetup {
public:
  SharedSetup(Plan &Whole, std::map<std::string, Step> Programs);

  Slot context() const { return Context; }
  const ProgramText &programNamed(const std::string &Name) const;
  Slot built(const ProgramText &Program);
  /// Stops the replay before any run on a device without mipmaps. There, a
  /// refusal or a crash in the flagged run alone would pass for a symptom.
  void requireMipmaps();

private:
  Plan &Whole;
  Slot Context;
  std::map<std::string, ProgramText> Texts;
  std::map<ProgramText, Slot> Built;
  bool RequiresMipmaps = false;
};

} // namespace ocltidy::verify

#endif
