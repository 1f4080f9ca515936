// The JSON object that tools, and opencl-verify, read.

#include "driver/report/Json.h"
#include "driver/report/Coverage.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

constexpr int FormatVersion = 1;

void writePosition(json::OStream &J, const Position &At) {
  J.attribute("file", unicode(displayPath(At.File)));
  J.attribute("line", At.Line);
  J.attribute("column", At.Column);
}

/// Writes an array with one object for each of \p Items.
void writeList(json::OStream &J, StringRef Key, const auto &Items, auto Write) {
  J.attributeArray(Key, [&] {
    for (const auto &Item : Items)
      J.object([&] { Write(Item); });
  });
}

void writeFinding(json::OStream &J, const ReportedFinding &F) {
  J.attribute("check", F.Check);
  writePosition(J, F.At);
  J.attribute("message", unicode(F.Message));
  writeList(J, "notes", F.Notes, [&](const Note &N) {
    writePosition(J, N.At);
    J.attribute("message", unicode(N.Message));
  });
  writeList(J, "fix", F.Fix, [&](const Edit &E) {
    writePosition(J, E.At);
    J.attribute("offset", E.At.Offset);
    J.attribute("length", E.Length);
    J.attribute("text", unicode(E.Text));
  });
  J.attribute("fingerprint", F.Fingerprint);
  J.attributeBegin("witness");
  J.rawValue(F.Witness.empty() ? "{}" : unicode(F.Witness));
  J.attributeEnd();
  for (const auto *Entry : json::sortedElements(F.Verification))
    J.attribute(Entry->first, Entry->second);
}

void writeSummary(json::OStream &J, const Results &Run) {
  J.attribute("files", Run.Files);
  J.attribute("failed_files", Run.failedFiles());
  J.attribute("calls", Run.Calls.callSites());
  J.attribute("kernels_bound", Run.boundKernels());
  J.attribute("kernels_unbound", Run.Kernels.size() - Run.boundKernels());
  J.attribute("suppressed", Run.Suppressed);
  J.attribute("baselined", Run.Baselined);
  J.attribute("coverage", coverageObject(Run));
  if (Run.ListsUnchecked)
    J.attributeArray("unchecked", [&] {
      Run.Calls.forEachGap([&](const CallLog::Gap &Call) {
        J.object([&] {
          J.attribute("kind", nameOf(Call.Kind));
          writePosition(J, Call.At);
          J.attribute("message", unicode(describeGap(Call)));
        });
      });
    });
  writeList(J, "cut_short", Run.Unfinished, [&](const CutShort &C) {
    J.attribute("function", unicode(C.Function));
    writePosition(J, C.At);
    if (!C.From.File.empty())
      J.attributeObject("from", [&] { writePosition(J, C.From); });
  });
}

} // namespace

void printJson(const Results &Run, raw_ostream &OS) {
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    J.attribute("version", FormatVersion);
    writeList(J, "findings", Run.Findings,
              [&](const ReportedFinding &F) { writeFinding(J, F); });
    writeList(J, "errors", Run.Failures, [&](const Failure &F) {
      if (!F.File.empty())
        J.attribute("file", unicode(displayPath(F.File)));
      J.attribute("message", unicode(F.Message));
      if (!F.Details.empty())
        J.attribute("details", unicode(F.Details));
    });
    J.attributeObject("summary", [&] { writeSummary(J, Run); });
  });
  OS << '\n';
}

} // namespace ocltidy::driver
