// The JSON object that tools, and opencl-verify, read.

#include "driver/report/Json.h"
#include "driver/report/Coverage.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

/// Writes the large kernel sources that several witnesses have once.
class SharedSources {
public:
  explicit SharedSources(ArrayRef<const ReportedFinding *> Findings) {
    for (const ReportedFinding *F : Findings)
      forEachSource(*F,
                    [&](json::Object &, StringRef Source) { ++Uses[Source]; });
    for (const auto &[Source, Count] : Uses)
      if (Count > 1)
        Texts[suppress::hash(Source)] = Source;
  }

  /// A file that shares nothing is one of version 1.
  void writeHeader(json::OStream &J) const {
    J.attribute("version", Texts.empty() ? 1 : 2);
    if (!Texts.empty())
      J.attribute("sources", json::Object(Texts));
  }

  void writeWitness(json::OStream &J, const ReportedFinding &F) const {
    json::Value Witness =
        forEachSource(F, [&](json::Object &Program, StringRef Source) {
          if (std::string Name = suppress::hash(Source); Texts.get(Name)) {
            Program.erase("source");
            Program["shared_source"] = std::move(Name);
          }
        });
    if (Witness.getAsObject())
      return J.value(Witness);
    J.rawValue(F.Witness.empty() ? "{}" : unicode(F.Witness));
  }

private:
  static constexpr size_t SmallestShared = 16384;

  /// Returns the witness, or null if it is too small to have such a source.
  static json::Value
  forEachSource(const Finding &F,
                function_ref<void(json::Object &, StringRef)> Visit) {
    if (F.Witness.size() < SmallestShared)
      return nullptr;
    json::Value Witness = cantFail(json::parse(unicode(F.Witness)));
    if (json::Object *Programs = Witness.getAsObject()->getObject("programs"))
      for (auto &[Name, Program] : *Programs)
        if (const StringRef Source =
                Program.getAsObject()->getString("source").value_or("");
            Source.size() >= SmallestShared)
          Visit(*Program.getAsObject(), Source);
    return Witness;
  }

  StringMap<unsigned> Uses;
  json::Object Texts;
};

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

void writeFinding(json::OStream &J, const ReportedFinding &F,
                  const SharedSources &Sources) {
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
  J.attribute("severity", nameOf(F.Level));
  J.attribute("fingerprint", F.Fingerprint);
  J.attributeBegin("witness");
  Sources.writeWitness(J, F);
  J.attributeEnd();
}

void writeSummary(json::OStream &J, const Results &Run) {
  J.attribute("files", Run.Files);
  J.attribute("failed_files", Run.failedFiles());
  J.attribute("calls", Run.Calls.callSites());
  J.attribute("kernels_bound", Run.boundKernels());
  J.attribute("kernels_unbound", Run.Kernels.size() - Run.boundKernels());
  J.attribute("suppressed", Run.Suppressed);
  J.attribute("baselined", Run.Baselined);
  J.attribute("preexisting", Run.Preexisting);
  J.attribute("excluded", Run.Excluded);
  J.attribute("below_severity", Run.BelowSeverity);
  J.attributeObject("severity", [&] {
    for (const Severity Level : Severities)
      J.attribute(nameOf(Level), Run.count(Level));
  });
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

void printQuestion(ArrayRef<ReportedFinding *> Findings, raw_ostream &OS) {
  const SharedSources Sources(Findings);
  json::OStream J(OS);
  J.object([&] {
    Sources.writeHeader(J);
    writeList(J, "findings", Findings,
              [&](const ReportedFinding *F) { writeFinding(J, *F, Sources); });
  });
}

void printJson(const Results &Run, raw_ostream &OS) {
  const SharedSources Sources(to_vector(make_pointer_range(Run.Findings)));
  json::OStream J(OS, /*IndentSize=*/2);
  J.object([&] {
    Sources.writeHeader(J);
    writeList(J, "findings", Run.Findings, [&](const ReportedFinding &F) {
      writeFinding(J, F, Sources);
      for (const auto *Entry : json::sortedElements(F.Verification))
        J.attribute(Entry->first, Entry->second);
    });
    if (!Run.Caveats.empty())
      J.attribute("caveats", json::Array(Run.Caveats));
    if (!Run.Command.empty())
      J.attribute("run", json::Object(Run.Command));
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
