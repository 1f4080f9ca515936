// Reads Clang's errors for signs of code that GCC, or an older GCC, accepts,
// and says how another parse could take it. None of this is done unasked, since
// each remedy may change what other code means.

#ifndef OPENCL_TIDY_DRIVER_PARSE_LENIENCY_H
#define OPENCL_TIDY_DRIVER_PARSE_LENIENCY_H

#include "clang/Frontend/TextDiagnosticPrinter.h"
#include <map>
#include <set>

namespace ocltidy::driver {

struct Remedies {
  /// For the end of the command line; each is one word.
  std::set<std::string> Flags;
  /// Files with a piece blanked out, which leaves all positions as they are.
  std::map<std::string, std::string> Texts;

  bool operator==(const Remedies &) const = default;
};

/// Prints the first few errors, and adds to \p Wanted what would get past them.
class LenientPrinter : public clang::TextDiagnosticPrinter {
public:
  LenientPrinter(llvm::raw_ostream &OS, clang::DiagnosticOptions &Options,
                 Remedies &Wanted);

  void BeginSourceFile(const clang::LangOptions &Options,
                       const clang::Preprocessor *PP) override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

private:
  void findRemedy(const clang::Diagnostic &Info);
  void blankInitializer(const clang::SourceManager &Sources,
                        clang::SourceLocation Loc);

  Remedies &Wanted;
  const clang::LangOptions *Language = nullptr;
  /// Notes go with the error before them.
  bool IsShown = true;
};

} // namespace ocltidy::driver

#endif
