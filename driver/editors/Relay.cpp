#include "driver/editors/Relay.h"
#include "driver/editors/Markers.h"
#include "driver/support/Paths.h"
#include "driver/support/TextFile.h"

using namespace llvm;

namespace ocltidy::editors {

using namespace ocltidy::driver;
using namespace std::chrono_literals;

/// Longer than the gap between two keys.
static constexpr auto TypingPause = 150ms, DiskInterval = 400ms;

static constexpr StringLiteral Publishing = "textDocument/publishDiagnostics";

static StringRef textAt(const json::Value &Root,
                        std::initializer_list<StringRef> Path) {
  return at(Root, Path).getAsString().value_or("");
}

void Relay::run() {
  while (!Clangd.hasEnded() || Editor.writing().fd >= 0) {
    analyseIfDue();
    std::array Events{Editor.reading(), Editor.writing(), Clangd.reading(),
                      Clangd.writing(), Background.reading()};
    const auto Wait = std::chrono::ceil<std::chrono::milliseconds>(
        Due.value_or(NextLookAtDisk) - Clock::now());
    poll(Events.data(), Events.size(),
         Background.isBusy() ? -1
                             : static_cast<int>(std::max(Wait, 0ms).count()));
    const auto &[EditorSpoke, EditorListens, ClangdSpoke, ClangdListens,
                 DriverSpoke] = Events;
    if (EditorSpoke.revents)
      Editor.read([&](StringRef Body) { fromEditor(Body); });
    if (ClangdSpoke.revents)
      Clangd.read([&](StringRef Body) { fromClangd(Body); });
    if (std::optional<Analyst::Answer> Given =
            DriverSpoke.revents ? Background.read() : std::nullopt)
      takeAnswer(std::move(*Given));
    if (EditorListens.revents)
      Editor.write();
    if (ClangdListens.revents)
      Clangd.write();
    if (Editor.hasEnded())
      Clangd.closeWhenSent();
  }
}

void Relay::fromEditor(StringRef Body) {
  Clangd.send(Body);
  // clangd reports what is malformed.
  const json::Value Message =
      expectedToOptional(json::parse(Body)).value_or(nullptr);
  const StringRef Method = textAt(Message, {"method"});
  const json::Value &Params = at(Message, {"params"});
  Document *Subject = Files.find(at(Params, {"textDocument", "uri"}));
  if (Method == "initialize")
    initialize(Params);
  else if (Method == "textDocument/didOpen")
    open(at(Params, {"textDocument"}));
  else if (Method == "textDocument/didChange" && Subject)
    change(*Subject, Params);
  else if (Method == "textDocument/didClose" && Subject)
    close(*Subject);
  else if (Method == "textDocument/didSave" ||
           Method == "workspace/didChangeWatchedFiles")
    Due = Clock::now();
  if (Method == "initialize" ||
      (Method == "textDocument/codeAction" && Subject))
    Awaited.push_back(Message);
}

void Relay::initialize(const json::Value &Params) {
  const json::Value &Able = at(Params, {"capabilities", "textDocument"});
  Files.Editor.HasRelatedInformation =
      at(Able, {"publishDiagnostics", "relatedInformation"}) == true;
  Files.Editor.HasInlineActions =
      at(Able, {"publishDiagnostics", "codeActionsInline"}) == true;
  Files.Editor.HasLiteralActions =
      at(Able, {"codeAction", "codeActionLiteralSupport"}).getAsObject();
  if (const StringRef Path =
          textAt(Params, {"initializationOptions", "compilationDatabasePath"});
      !Path.empty())
    BuildPath = absolutePath(Path);
}

void Relay::open(const json::Value &Given) {
  const StringRef Uri = textAt(Given, {"uri"});
  const std::string Path = pathOfUri(Uri);
  if (Path.empty())
    return;
  Document &Opened = Files.Open[realPath(Path)] = {
      Uri.str(),
      {Path, expectedToOptional(readTextFile(Path)).value_or("")},
      at(Given, {"version"})};
  setText(Opened, textAt(Given, {"text"}).str());
}

void Relay::change(Document &Changed, const json::Value &Params) {
  Changed.Version = at(Params, {"textDocument", "version"});
  std::string Text = Changed.File.Text;
  if (const json::Array *Changes = at(Params, {"contentChanges"}).getAsArray())
    for (const json::Value &One : *Changes) {
      const json::Value &Range = at(One, {"range"});
      const size_t Begin =
                       offsetOf(at(Range, {"start"}), Text, Files.Editor.Unit),
                   End = Range.getAsObject() ? offsetOf(at(Range, {"end"}),
                                                        Text, Files.Editor.Unit)
                                             : Text.size();
      Text.replace(Begin, std::max(Begin, End) - Begin, textAt(One, {"text"}));
    }
  setText(Changed, std::move(Text));
}

void Relay::close(Document &Closed) {
  setText(Closed,
          expectedToOptional(readTextFile(Closed.File.Path)).value_or(""));
  std::erase_if(Files.Open,
                [&](const auto &Entry) { return &Entry.second == &Closed; });
}

void Relay::setText(Document &Changed, std::string Text) {
  if (Files.setText(Changed, std::move(Text)))
    Background.cancel();
  if (Next == Stage::FirstWhole) {
    Background.cancel();
    Next = Stage::Preliminary;
  }
  Due = Clock::now() + TypingPause;
}

void Relay::fromClangd(StringRef Body) {
  // Replies can be large, and few are of interest.
  if (Awaited.empty() && !Body.contains(Publishing))
    return Editor.send(Body);
  json::Value Message = expectedToOptional(json::parse(Body)).value_or(nullptr);
  if (const json::Object *Params = at(Message, {"params"}).getAsObject();
      Params && textAt(Message, {"method"}) == Publishing) {
    // What clangd says of a file that is closed by now may still hold markers.
    Document Closed;
    Document *In = Files.find(at(Message, {"params", "uri"}));
    takeDiagnostics(In ? *In : Closed, *Params);
    publish(In ? *In : Closed);
    Unopened.erase(textAt(Message, {"params", "uri"}).str());
    return publishUnopened();
  }
  const auto Request = find_if(Awaited, [&](const json::Value &One) {
    return at(One, {"id"}) == at(Message, {"id"});
  });
  if (Request == Awaited.end() || !Message.getAsObject() ||
      !textAt(Message, {"method"}).empty())
    return Editor.send(Body);
  if (complete(*Request, Message))
    Editor.send(std::move(*Message.getAsObject()));
  else
    Editor.send(Body);
  Awaited.erase(Request);
}

void Relay::takeDiagnostics(Document &In, json::Object Params) {
  json::Array Own;
  In.Levels.clear();
  if (json::Array *All = Params.getArray("diagnostics"))
    for (json::Value &One : *All) {
      std::optional<EditorSettings> Settings =
          readMarker(textAt(One, {"message"}));
      if (!Settings) {
        Own.push_back(std::move(One));
        continue;
      }
      In.Levels[textAt(One, {"code"}).str()] =
          at(One, {"severity"}).getAsInteger().value_or(0);
      if (*Settings != In.File.Settings)
        Due = Due.value_or(Clock::now());
      In.File.Settings = std::move(*Settings);
    }
  Params["diagnostics"] = std::move(Own);
  In.Published = std::move(Params);
}

bool Relay::complete(const json::Value &Request, json::Value &Reply) {
  if (textAt(Request, {"method"}) == "initialize") {
    const StringRef Unit =
        at(Reply, {"result", "capabilities", "positionEncoding"})
            .getAsString()
            .value_or(textAt(Reply, {"result", "offsetEncoding"}));
    Files.Editor.Unit = Unit == "utf-8"    ? Encoding::UTF8
                        : Unit == "utf-32" ? Encoding::UTF32
                                           : Encoding::UTF16;
    return false;
  }
  const Document *In =
      Files.find(at(Request, {"params", "textDocument", "uri"}));
  json::Array *Given = Reply.getAsObject()->getArray("result");
  json::Array Fixes =
      In && Given ? Files.actions(*In, at(Request, {"params"})) : json::Array();
  if (Fixes.empty())
    return false;
  Given->insert(Given->begin(), Fixes.begin(), Fixes.end());
  return true;
}

void Relay::analyseIfDue() {
  if (Background.isBusy())
    return;
  if (Clock::now() >= NextLookAtDisk) {
    NextLookAtDisk = Clock::now() + DiskInterval;
    if (Background.sawSave())
      Due = Due.value_or(Clock::now());
  }
  if (!Due || Clock::now() < *Due)
    return;
  Due.reset();
  EditorQuestion Question{.BuildPath = BuildPath,
                          .IsPreliminary = Next == Stage::Preliminary};
  for (const auto &[Path, One] : Files.Open)
    Question.Files.push_back(One.File);
  // Until a marker comes, nothing says that the checks are wanted here.
  if (all_of(Question.Files,
             [](const OpenFile &File) { return File.Settings.Checks.empty(); }))
    return;
  if (Error E = Background.ask(Question))
    takeAnswer(
        {.Problem = "cannot run opencl-tidy: " + toString(std::move(E))});
}

void Relay::takeAnswer(Analyst::Answer Given) {
  constexpr int Warning = 2;
  if (std::exchange(LastProblem, Given.Problem) != Given.Problem &&
      !Given.Problem.empty())
    Editor.send(json::Object{
        {"method", "window/showMessage"},
        {"params", json::Object{{"type", Warning},
                                {"message", unicode(Given.Problem)}}}});
  if (Next == Stage::Preliminary)
    Due = Clock::now();
  Next = Next == Stage::Preliminary ? Stage::FirstWhole : Stage::Warm;
  Files.setFindings(std::move(Given.Findings));
  for (auto &[Path, One] : Files.Open) {
    if (Files.diagnostics(One) == One.Shown)
      continue;
    // clangd's part is then of an older text than the findings.
    if (One.Published.get("version") &&
        *One.Published.get("version") != One.Version)
      One.Published.erase("version");
    publish(One);
  }
  publishUnopened();
}

void Relay::publishUnopened() {
  std::map<std::string, json::Array> Now = Files.diagnosticsOfUnopened();
  for (const auto &[Uri, Shown] : Unopened)
    if (!Files.find(Uri))
      Now.try_emplace(Uri);
  for (const auto &[Uri, Wanted] : Now)
    if (!(Wanted == Unopened[Uri]))
      Editor.send(json::Object{
          {"method", Publishing},
          {"params",
           json::Object{{"uri", Uri}, {"diagnostics", json::Array(Wanted)}}}});
  Unopened = std::move(Now);
}

void Relay::publish(Document &In) {
  In.Shown = Files.diagnostics(In);
  json::Object Params = In.Published;
  json::Array *All = Params.getArray("diagnostics");
  assert(All && "no finding is shown before clangd has spoken");
  All->insert(All->end(), In.Shown.begin(), In.Shown.end());
  Editor.send(
      json::Object{{"method", Publishing}, {"params", std::move(Params)}});
}

} // namespace ocltidy::editors
