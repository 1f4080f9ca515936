// The findings object that opencl-tidy writes and opencl-verify annotates.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_FINDINGSFILE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_FINDINGSFILE_H

#include "runtime-verify/format/Observation.h"
#include "runtime-verify/format/Watch.h"
#include "runtime-verify/format/Witness.h"
#include "suppress/Baseline.h"

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ocltidy::verify {

/// What a report shows of a finding.
struct FindingHeader {
  std::string Check;
  /// `file:line:column`, as far as the finding gives it.
  std::string Place;
  std::string Message;
};

/// How a program's run went.
struct RunFacts {
  /// `layer` or `preload`.
  std::string Interception;
  int ExitCode = 0;
  int Signal = 0;
  bool SawCalls = false, SawDevice = false;
  /// Observations that were hidden.
  size_t Suppressed = 0, Baselined = 0;
};

/// Keeps the whole document, so keys that it does not know are written back.
class FindingsFile {
public:
  /// Reads standard input for `-`. Throws InputError.
  explicit FindingsFile(const std::string &Path);
  /// One with no findings.
  FindingsFile();
  ~FindingsFile();

  size_t size() const;
  FindingHeader header(size_t Index) const;
  /// Throws InputError for a witness that is there but malformed.
  std::optional<Witness> witness(size_t Index) const;
  std::string whyNoWitness(size_t Index) const;
  /// The same for witnesses that differ only in where their calls are.
  std::string witnessKey(size_t Index) const;
  /// Throws InputError for a `trace` that is there but malformed.
  std::optional<Watch> watch(size_t Index) const;

  /// Replaces any earlier verdict with the strongest of \p Verdicts, and lists
  /// them all if \p ByDevice is set.
  void record(size_t Index, const std::vector<Verdict> &Verdicts,
              const std::string &Values, Scope Judged, bool ByDevice);
  void add(const Observation &Seen);
  void recordRun(const RunFacts &Run);
  /// Why no finding could be replayed.
  void recordNoDevice(const std::string &Reason);
  std::string toJson() const;

private:
  struct Document;
  std::unique_ptr<Document> Doc;
};

/// With the path in its errors.
FindingsFile loadFindings(const std::string &Path);
suppress::Baseline loadBaseline(const std::string &Path);
std::string toJson(const suppress::Baseline &Entries);

} // namespace ocltidy::verify

#endif
