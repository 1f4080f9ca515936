// clang-tidy's NOLINT comments, read from the text of a file. clang-tidy's own
// reader needs LLVM, which the verifier does without.

#ifndef OPENCL_TIDY_SUPPRESS_NOLINT_H
#define OPENCL_TIDY_SUPPRESS_NOLINT_H

#include <string>
#include <string_view>
#include <vector>

namespace ocltidy::suppress {

class NoLintComments {
public:
  explicit NoLintComments(std::string_view Text);

  bool suppress(const std::string &Check, size_t Offset) const;

  /// The lines of the NOLINTBEGINs and NOLINTENDs that have no partner.
  const std::vector<unsigned> &unmatched() const { return Unmatched; }

private:
  struct Range {
    size_t Begin;
    size_t End;
    /// Globs between commas.
    std::string Checks;
  };

  std::vector<Range> Ranges;
  std::vector<unsigned> Unmatched;
};

} // namespace ocltidy::suppress

#endif
