// The findings object that opencl-tidy writes and opencl-verify annotates.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_FINDINGSFILE_H
#define OPENCL_TIDY_RUNTIME_VERIFY_FORMAT_FINDINGSFILE_H

#include "runtime-verify/format/Verdict.h"
#include "runtime-verify/format/Watch.h"
#include "runtime-verify/format/Witness.h"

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

/// Keeps the whole document, so keys that it does not know are written back.
class FindingsFile {
public:
  /// Reads standard input for `-`. Throws InputError.
  explicit FindingsFile(const std::string &Path);
  ~FindingsFile();

  size_t size() const;
  FindingHeader header(size_t Index) const;
  /// Throws InputError for a witness that is there but malformed.
  std::optional<Witness> witness(size_t Index) const;
  std::string whyNoWitness(size_t Index) const;
  /// Throws InputError for a `trace` that is there but malformed.
  std::optional<Watch> watch(size_t Index) const;

  /// Replaces any earlier verdict with the strongest of \p Verdicts, and lists
  /// them all if \p ByDevice is set.
  void record(size_t Index, const std::vector<Verdict> &Verdicts,
              const std::string &Values, bool ByDevice);
  void recordRun(const std::string &Interception, int ExitCode, int Signal);
  std::string toJson() const;

private:
  struct Document;
  std::unique_ptr<Document> Doc;
};

/// With the path in its errors.
FindingsFile loadFindings(const std::string &Path);

} // namespace ocltidy::verify

#endif
