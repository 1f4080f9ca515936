#include "driver/editors/Workspace.h"
#include "driver/project/FileKinds.h"
#include "driver/support/Messages.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace ocltidy::editors {

using namespace ocltidy::driver;

/// The protocol's levels.
static constexpr int64_t WarningLevel = 2, InformationLevel = 3;

Document *Workspace::find(const json::Value &Uri) {
  const auto Found =
      Open.find(realPath(pathOfUri(Uri.getAsString().value_or(""))));
  return Found == Open.end() ? nullptr : &Found->second;
}

/// A wrong value often shows only in the wrapper or the kernel that gets it.
static bool isShownUnopened(const Finding &Found) {
  return Found.Level != Severity::Low && !isSource(Found.At.File);
}

void Workspace::setFindings(std::vector<Finding> New) {
  Findings = std::move(New);
  StringMap<std::string> Real;
  const auto Resolve = [&](Position &At) {
    const auto [Known, IsNew] = Real.try_emplace(At.File);
    At.File = IsNew ? Known->second = realPath(At.File) : Known->second;
  };
  std::erase_if(Findings, [&](Finding &F) {
    Resolve(F.At);
    return !Open.contains(F.At.File) && !isShownUnopened(F);
  });
  for (Finding &F : Findings) {
    for (Note &N : F.Notes)
      Resolve(N.At);
    for (Edit &E : F.Fix)
      Resolve(E.At);
  }
}

bool Workspace::setText(Document &Changed, std::string Text) {
  const std::string Old = std::exchange(Changed.File.Text, std::move(Text)),
                    File = realPath(Changed.File.Path);
  const std::string &New = Changed.File.Text;
  if (Old == New)
    return false;
  const size_t Head = std::ranges::mismatch(Old, New).in1 - Old.begin();
  const size_t Tail =
      std::mismatch(Old.rbegin(), Old.rend() - static_cast<ptrdiff_t>(Head),
                    New.rbegin(), New.rend() - static_cast<ptrdiff_t>(Head))
          .first -
      Old.rbegin();
  const size_t Begin = lineStart(Old, Head),
               End = suppress::nextLine(Old, Old.size() - Tail);
  std::erase_if(Findings, [&](const Finding &F) {
    return F.At.File == File && F.At.Offset >= Begin && F.At.Offset < End;
  });
  const auto Move = [&](Position &At) {
    if (At.File == File && At.Offset >= Old.size() - Tail)
      At.Offset += New.size() - Old.size();
  };
  for (Finding &F : Findings) {
    Move(F.At);
    for (Note &N : F.Notes)
      Move(N.At);
    F.Fix.clear();
  }
  return true;
}

std::vector<const Finding *> Workspace::findingsIn(const Document &In) const {
  const std::string File = realPath(In.File.Path);
  std::vector<const Finding *> Own;
  for (const Finding &F : Findings)
    if (F.At.File == File && In.Levels.contains(F.Check))
      Own.push_back(&F);
  return Own;
}

std::string Workspace::textOf(const std::string &File) const {
  const auto Found = Open.find(File);
  return Found != Open.end()
             ? Found->second.File.Text
             : expectedToOptional(readTextFile(File)).value_or("");
}

std::string Workspace::uriOf(const std::string &File) const {
  const auto Found = Open.find(File);
  return Found != Open.end() ? Found->second.Uri : "file://" + encodeUri(File);
}

json::Object Workspace::wordAt(const Position &At) const {
  const std::string Text = textOf(At.File);
  return rangeOf(At.Offset,
                 std::max<size_t>(driver::wordAt(Text, At.Offset).size(), 1),
                 Text, Editor.Unit);
}

/// As clangd shows a message.
static std::string sentence(StringRef Message) {
  return printable(Message.take_front().upper() + Message.substr(1).str());
}

json::Object Workspace::diagnostic(const Finding &Found,
                                   const Document &In) const {
  std::string Message =
      sentence(Found.Message) + (Found.Fix.empty() ? "" : " (fix available)");
  json::Array Related;
  for (const Note &N : Found.Notes) {
    const Position &At = N.At.File.empty() ? Found.At : N.At;
    if (Editor.HasRelatedInformation)
      Related.push_back(
          json::Object{{"location", json::Object{{"uri", uriOf(At.File)},
                                                 {"range", wordAt(At)}}},
                       {"message", sentence(N.Message)}});
    else
      Message += "\n\n" + printable(displayPath(At.File) + ":" +
                                    utostr(At.Line) + ": note: " + N.Message);
  }
  const int64_t Level = In.Levels.at(Found.Check);
  json::Object Result{
      {"range", wordAt(Found.At)},
      {"severity", Level == WarningLevel && Found.Level == Severity::Low
                       ? InformationLevel
                       : Level},
      {"code", Found.Check},
      {"source", "clang-tidy"},
      {"message", std::move(Message)}};
  if (Editor.HasRelatedInformation)
    Result["relatedInformation"] = std::move(Related);
  return Result;
}

json::Object Workspace::action(const Finding &Found) const {
  json::Object Changes;
  for (const Edit &E : Found.Fix) {
    const std::string Text = textOf(E.At.File);
    Changes.try_emplace(uriOf(E.At.File), json::Array())
        .first->second.getAsArray()
        ->push_back(json::Object{
            {"range", rangeOf(E.At.Offset, E.Length, Text, Editor.Unit)},
            {"newText",
             unicode(withLineEnds(E.Text, StringRef(Text).detectEOL()))}});
  }
  const Edit &First = Found.Fix.front();
  const std::string Title = Found.Fix.size() > 1 ? "Fix: " + Found.Message
                            : First.Length == 0
                                ? "Insert '" + First.Text + "'"
                                : "Change '" +
                                      StringRef(textOf(First.At.File))
                                          .substr(First.At.Offset, First.Length)
                                          .str() +
                                      "' to '" + First.Text + "'";
  return json::Object{{"title", printable(Title)},
                      {"kind", "quickfix"},
                      {"isPreferred", true},
                      {"edit", json::Object{{"changes", std::move(Changes)}}}};
}

json::Array Workspace::diagnostics(const Document &In) const {
  json::Array All;
  for (const Finding *F : findingsIn(In)) {
    json::Object One = diagnostic(*F, In);
    if (Editor.HasInlineActions)
      One["codeActions"] =
          F->Fix.empty() ? json::Array() : json::Array{action(*F)};
    All.push_back(std::move(One));
  }
  return All;
}

std::map<std::string, json::Array> Workspace::diagnosticsOfUnopened() const {
  Document Any;
  for (const auto &[Path, One] : Open)
    Any.Levels.insert(One.Levels.begin(), One.Levels.end());
  std::map<std::string, json::Array> ByUri;
  for (const Finding &F : Findings)
    if (!Open.contains(F.At.File) && isShownUnopened(F) &&
        Any.Levels.contains(F.Check))
      ByUri[uriOf(F.At.File)].push_back(diagnostic(F, Any));
  return ByUri;
}

json::Array Workspace::actions(const Document &In,
                               const json::Value &Request) const {
  json::Array Offered;
  const json::Array *Only = at(Request, {"context", "only"}).getAsArray(),
                    *Asked =
                        at(Request, {"context", "diagnostics"}).getAsArray();
  if (Only && !Only->empty() && !is_contained(*Only, json::Value("quickfix")))
    return Offered;
  const auto Offset = [&](StringRef Side) {
    return offsetOf(at(Request, {"range", Side}), In.File.Text, Editor.Unit);
  };
  for (const Finding *F : findingsIn(In)) {
    if (F->Fix.empty())
      continue;
    json::Value Shown = diagnostic(*F, In);
    const auto IsIt = [&](const json::Value &Other) {
      return at(Other, {"code"}) == at(Shown, {"code"}) &&
             at(Other, {"range"}) == at(Shown, {"range"});
    };
    if (!(Asked && any_of(*Asked, IsIt)) &&
        (F->At.Offset < Offset("start") || F->At.Offset > Offset("end")))
      continue;
    json::Object Fix = action(*F);
    Fix["diagnostics"] = json::Array{std::move(Shown)};
    Offered.push_back(
        Editor.HasLiteralActions
            ? std::move(Fix)
            : json::Object{{"title", Fix["title"]},
                           {"command", "clangd.applyFix"},
                           {"arguments", json::Array{Fix["edit"]}}});
  }
  return Offered;
}

} // namespace ocltidy::editors
