// Applies the findings' fixes to the files, and keeps every other byte.

#include "driver/run/Fix.h"
#include "driver/report/Text.h"
#include "driver/support/AtomicFile.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/Support/FileSystem.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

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

} // namespace

bool EditPlan::accept(const Finding &F) {
  for (const Edit &E : F.Fix)
    if (endOf(E) > Files.text(E.At.File).size() ||
        any_of(ByFile[realPath(E.At.File)],
               [&](auto &Old) { return collide(Old, E); })) {
      printNote(describe(F.At) + ": this fix overlaps another; run again to "
                                 "see whether it is still needed");
      return false;
    }
  for (const Edit &E : F.Fix)
    if (std::vector<Edit> &Edits = ByFile[realPath(E.At.File)];
        none_of(Edits, [&](const Edit &Old) { return isSame(Old, E); }))
      Edits.push_back(E);
  return true;
}

size_t applyFixes(Results &Run, Sources &Files, sys::TimePoint<> RunStart) {
  // By the real path: why the file is not written, or nothing.
  std::map<std::string, std::string> Problems;
  const auto IsWritable = [&](const Edit &E) {
    const auto [Problem, IsNew] = Problems.try_emplace(realPath(E.At.File));
    if (IsNew)
      Problem->second = whyNotWritable(Problem->first, RunStart);
    return Problem->second.empty();
  };
  EditPlan Plan(Files);
  std::vector<const Finding *> Accepted;
  for (const Finding &F : Run.Findings)
    if (!F.Fix.empty() && all_of(F.Fix, IsWritable) && Plan.accept(F))
      Accepted.push_back(&F);
  for (auto &[Path, Problem] : Problems) {
    if (const std::vector<Edit> &Edits = Plan.ByFile[Path]; !Edits.empty())
      if (const std::error_code Code = writeAtomically(
              Path, applyEdits(Files.text(Edits.front().At.File), Edits)))
        Problem = Code.message();
    if (!Problem.empty())
      Run.Failures.push_back(
          {"", "cannot fix " + displayPath(Path) + ": " + Problem});
  }
  return count_if(Accepted,
                  [&](auto *F) { return all_of(F->Fix, IsWritable); });
}

} // namespace ocltidy::driver
