// Verdicts and devices, written for people.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_REPORT_TEXTREPORT_H
#define OPENCL_TIDY_RUNTIME_VERIFY_REPORT_TEXTREPORT_H

#include "runtime-verify/format/FindingsFile.h"
#include "runtime-verify/replay/Devices.h"

#include <iosfwd>
#include <span>
#include <string>
#include <vector>

namespace ocltidy::verify {

struct VerifiedFinding {
  FindingHeader Header;
  /// `program` or `chosen`; empty without a witness.
  std::string Values;
  /// One for each device, or a single one when no replay was possible.
  std::vector<Verdict> Verdicts;
  /// The verdict comes from the user's program, not from a replay.
  bool Traced = false;

  Outcome strongest() const;
};

/// \p Text on one line, with nothing that a terminal would act on.
std::string printable(const std::string &Text);

void printDevices(std::ostream &Out, const std::vector<Device> &Devices);
void printFinding(std::ostream &Out, const VerifiedFinding &Finding);
void printObservation(std::ostream &Out, const Observation &Seen);
void printSanitizerSummary(std::ostream &Out, size_t Observed,
                           const RunFacts &Run);
void printTable(std::ostream &Out, const std::vector<VerifiedFinding> &Findings,
                const std::vector<Device> &Devices);
void printSummary(std::ostream &Out,
                  const std::vector<VerifiedFinding> &Findings,
                  std::span<const Outcome> Possible);

} // namespace ocltidy::verify

#endif
