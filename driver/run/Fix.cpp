// Applies the findings' fixes to the files, and keeps every other byte.

#include "driver/run/Fix.h"
#include "driver/report/Text.h"
#include "driver/support/AtomicFile.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/Support/FileSystem.h"
#include <map>

using namespace llvm;

namespace ocltidy::driver {
namespace {

struct FileEdits {
  /// Why the file must not be written; empty when it may be.
  std::string Problem;
  std::vector<Edit> Edits;
};

std::string whyNotWritable(StringRef Path, sys::TimePoint<> RunStart) {
  sys::fs::file_status Status;
  if (const std::error_code Code = sys::fs::status(Path, Status))
    return Code.message();
  // A time in the future comes from another machine's clock.
  const sys::TimePoint<> Saved = Status.getLastModificationTime();
  if (Saved > RunStart && Saved <= std::chrono::system_clock::now())
    return "it changed during the run";
  if (isReadOnly(Path))
    return "it is read-only";
  return "";
}

size_t endOf(const Edit &E) { return size_t{E.At.Offset} + E.Length; }

bool isSame(const Edit &A, const Edit &B) {
  return A.At.Offset == B.At.Offset && A.Length == B.Length && A.Text == B.Text;
}

/// Edits that merely touch collide too: both may rewrite the same operand.
bool collide(const Edit &A, const Edit &B) {
  return !isSame(A, B) && A.At.Offset <= endOf(B) && B.At.Offset <= endOf(A);
}

std::string applyEdits(StringRef Text, std::vector<Edit> Edits) {
  sort(Edits, [](auto &A, auto &B) {
    return std::pair(A.At.Offset, A.Length) < std::pair(B.At.Offset, B.Length);
  });
  const StringRef LineEnd = Text.detectEOL();
  std::string Result;
  size_t Copied = 0;
  for (const Edit &E : Edits) {
    Result += Text.slice(Copied, E.At.Offset);
    Result += withLineEnds(E.Text, LineEnd);
    Copied = std::max(Copied, endOf(E));
  }
  return Result += Text.drop_front(Copied);
}

class Fixer {
public:
  Fixer(Sources &Files, sys::TimePoint<> RunStart)
      : Files(Files), RunStart(RunStart) {}

  /// Takes on the fix of \p F, if all of it can be applied.
  bool accept(const Finding &F) {
    for (const Edit &E : F.Fix) {
      const FileEdits &Target = editsOf(E);
      if (!Target.Problem.empty())
        return false;
      if (endOf(E) > Files.text(E.At.File).size() ||
          any_of(Target.Edits, [&](auto &Old) { return collide(Old, E); })) {
        printNote(describe(F.At) + ": this fix overlaps another; run again to "
                                   "see whether it is still needed");
        return false;
      }
    }
    for (const Edit &E : F.Fix)
      if (std::vector<Edit> &Edits = editsOf(E).Edits;
          none_of(Edits, [&](const Edit &Old) { return isSame(Old, E); }))
        Edits.push_back(E);
    return true;
  }

  void write(std::vector<Failure> &Failures) {
    for (auto &[Path, Target] : ByFile) {
      if (!Target.Edits.empty())
        if (const std::error_code Code = writeAtomically(
                Path, applyEdits(Files.text(Target.Edits.front().At.File),
                                 Target.Edits)))
          Target.Problem = Code.message();
      if (!Target.Problem.empty())
        Failures.push_back(
            {"", "cannot fix " + displayPath(Path) + ": " + Target.Problem});
    }
  }

  bool wasWritten(const Finding &F) {
    return all_of(F.Fix, [&](auto &E) { return editsOf(E).Problem.empty(); });
  }

private:
  /// Goes by the real path, so that a link stays a link.
  FileEdits &editsOf(const Edit &E) {
    const auto [It, IsNew] = ByFile.try_emplace(realPath(E.At.File));
    if (IsNew)
      It->second.Problem = whyNotWritable(It->first, RunStart);
    return It->second;
  }

  Sources &Files;
  sys::TimePoint<> RunStart;
  std::map<std::string, FileEdits> ByFile;
};

} // namespace

size_t applyFixes(Results &Run, Sources &Files, sys::TimePoint<> RunStart) {
  Fixer Fixes(Files, RunStart);
  std::vector<const Finding *> Accepted;
  for (const Finding &F : Run.Findings)
    if (!F.Fix.empty() && Fixes.accept(F))
      Accepted.push_back(&F);
  Fixes.write(Run.Failures);
  return count_if(Accepted, [&](auto *F) { return Fixes.wasWritten(*F); });
}

} // namespace ocltidy::driver
