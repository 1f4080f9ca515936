// Reads and writes findings. The only file that includes the JSON library,
// which is slow to compile.

#include "runtime-verify/format/FindingsFile.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <iostream>
#include <nlohmann/json.hpp>

namespace ocltidy::verify {
namespace {

using Json = nlohmann::json;

constexpr uint64_t FindingsVersion = 2;

std::string readAll(std::istream &In) {
  std::string Text;
  std::array<char, 65536> Chunk{};
  while (In.read(Chunk.data(), Chunk.size()) || In.gcount() > 0) {
    Text.append(Chunk.data(), static_cast<size_t>(In.gcount()));
    if (Text.size() > limits::FileBytes)
      throw InputError("its size exceeds the limit of " +
                       std::to_string(limits::FileBytes) + " bytes");
  }
  if (!In.eof())
    throw InputError(std::string("cannot read it: ") + std::strerror(errno));
  return Text;
}

/// The library parses without recursion, but writes with it.
void checkNesting(const std::string &Text) {
  uint64_t Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Text.size(); ++I) {
    const char C = Text[I];
    if (C == '"')
      InString = !InString;
    else if (InString)
      I += C == '\\' ? 1 : 0;
    else if ((C == '[' || C == '{') && ++Depth > limits::Nesting)
      checkLimit(Depth, limits::Nesting, "levels of nesting");
    else if ((C == ']' || C == '}') && Depth > 0)
      --Depth;
  }
}

Json parse(const std::string &Text) {
  checkNesting(Text);
  try {
    return Json::parse(Text);
  } catch (const Json::exception &Error) {
    // Drop the library's "[json.exception.parse_error.101] ".
    const std::string What = Error.what();
    throw InputError("not JSON: " + What.substr(What.find(' ') + 1));
  }
}

/// Null when \p Object has no such key or is no object.
const Json &member(const Json &Object, const char *Key) {
  static const Json Null;
  const auto Found = Object.find(Key);
  return Found == Object.end() ? Null : *Found;
}

std::string textOf(const Json &Object, const char *Key) {
  const Json &Value = member(Object, Key);
  return Value.is_string() ? Value.get<std::string>() : "";
}

void checkVersion(const Json &Object, uint64_t Supported) {
  const Json &Version = member(Object, "version");
  if (!Version.is_number())
    throw InputError("'version' is missing or is not a number");
  if (!Version.is_number_unsigned() || Version < 1 || Version > Supported)
    throw InputError("version " + Version.dump() +
                     " is not supported; this opencl-verify reads " +
                     (Supported > 1 ? "versions 1 to " : "version ") +
                     std::to_string(Supported));
}

Step::Atom toAtom(const Json &Value, const std::string &Where) {
  if (Value.is_structured())
    throw InputError(Where + " is nested too deeply");
  if (Value.is_boolean())
    return Value.get<bool>();
  if (Value.is_string())
    return Value.get<std::string>();
  if (Value.is_number_unsigned())
    return Literal(Value.get<uint64_t>());
  if (Value.is_number_integer())
    return Literal(Value.get<int64_t>());
  if (Value.is_number_float())
    return Literal(Value.get<double>());
  return {};
}

Step toStep(const Json &Object, const std::string &Where) {
  if (!Object.is_object())
    throw InputError(Where + " must be an object");
  Step Result;
  Result.Where = Where;
  for (const auto &[Key, Value] : Object.get_ref<const Json::object_t &>()) {
    if (Key == "at" || Key == "extra" || Value.is_null())
      continue;
    const std::string Path = Where + ": " + inQuotes(Key);
    if (!Value.is_array()) {
      Result.Keys.emplace(Key, toAtom(Value, Path));
      continue;
    }
    std::vector<Step::Atom> List;
    for (const Json &Entry : Value)
      List.push_back(toAtom(Entry, Path));
    Result.Keys.emplace(Key, std::move(List));
  }
  return Result;
}

std::vector<Step> toRun(const Json &Object, const char *Middle) {
  std::vector<Step> Steps;
  for (const char *Key : {"setup", Middle, "then"}) {
    const Json &List = member(Object, Key);
    if (!List.is_array() && (Key == Middle || !List.is_null()))
      throw InputError(inQuotes(Key) + " must be a list of steps");
    checkLimit(Steps.size() + List.size(), limits::Steps, "steps");
    for (size_t I = 0; I < List.size(); ++I)
      Steps.push_back(toStep(List[I], Key + ("[" + std::to_string(I) + "]")));
  }
  return Steps;
}

/// \p Sources holds the texts that several witnesses share.
Witness toWitness(const Json &Object, const Json &Sources) {
  checkVersion(Object, Witness::Version);
  Witness Result;
  Result.Values = textOf(Object, "values");
  if (Result.Values != "program" && Result.Values != "chosen")
    throw InputError("'values' must be 'program' or 'chosen'");

  const std::string Predicted = textOf(Object, "symptom");
  const auto *Name = std::ranges::find(SymptomNames, Predicted);
  if (Name == SymptomNames.end())
    throw InputError("unknown symptom " + inQuotes(Predicted));
  Result.Predicted = static_cast<Symptom>(Name - SymptomNames.begin());

  if (const Json &Programs = member(Object, "programs"); !Programs.is_null()) {
    if (!Programs.is_object())
      throw InputError("'programs' must be an object");
    checkLimit(Programs.size(), limits::Programs, "programs");
    for (auto [Id, Program] : Programs.get_ref<const Json::object_t &>()) {
      if (const std::string Shared = textOf(Program, "shared_source");
          !Shared.empty()) {
        if (!member(Sources, Shared.c_str()).is_string())
          throw InputError("'sources' has no text named " + inQuotes(Shared));
        Program.erase("shared_source");
        Program["source"] = member(Sources, Shared.c_str());
      }
      Result.Programs.emplace(Id, toStep(Program, "program " + inQuotes(Id)));
    }
  }
  Result.Doubt = textOf(Object, "doubt");
  Result.Flagged = toRun(Object, "flagged");
  Result.Control = toRun(Object, "control");
  return Result;
}

std::optional<uint64_t> numberOf(const Json &Object, const char *Key) {
  const Json &Value = member(Object, Key);
  if (!Value.is_number_unsigned())
    return std::nullopt;
  return Value.get<uint64_t>();
}

/// A list in a trace; a missing one is empty.
const Json &entriesOf(const Json &Object, const char *Key) {
  const Json &List = member(Object, Key);
  if (!List.is_array() && !List.is_null())
    throw InputError(inQuotes(Key) + " must be a list");
  checkLimit(List.size(), limits::TraceEntries, "entries in " + inQuotes(Key));
  return List;
}

SourceSpan toSpan(const Json &Object) {
  const auto Line = static_cast<unsigned>(
      std::min<uint64_t>(numberOf(Object, "line").value_or(0), UINT32_MAX));
  return {textOf(Object, "file"), Line, Line};
}

Site toSite(const Json &Object, std::string Function) {
  Site Result{std::move(Function)};
  for (const Json &Frame : entriesOf(Object, "stack"))
    if (const SourceSpan &Span = Result.Stack.emplace_back(toSpan(Frame));
        Span.File.empty() || Span.First == 0)
      throw InputError("each entry of a 'stack' needs a 'file' and a 'line'");
  if (Result.Function.empty() || Result.Stack.empty())
    throw InputError("a call needs its name in 'call', and a 'stack'");
  return Result;
}

/// What the step of \p Run that stands for \p Call passes for \p Parameter.
std::optional<uint64_t> numberIn(const Json &Run, const Site &Call,
                                 const std::string &Parameter) {
  const char *Key = Parameter == "arg_size" ? "size" : Parameter.c_str();
  for (const Json &Step : Run)
    if (Step.contains(Key) &&
        std::ranges::count(Call.Stack, toSpan(member(Step, "at"))) != 0)
      return numberOf(Step, Key);
  return std::nullopt;
}

void readClaim(const Json &Finding, const Json &Trace, Watch &Plan) {
  const std::string &Check = Plan.Check = textOf(Finding, "check");
  const std::string Claim = textOf(Trace, "claim");
  if (Check == "opencl-unchecked-error")
    Plan.About = Watch::Topic::LostStatus;
  else if (Check == "opencl-async-host-access")
    Plan.About = Watch::Topic::HostAccess;
  else if (Check == "opencl-object-lifetime")
    Plan.About = Claim == "leak" ? Watch::Topic::Leak : Watch::Topic::Release;
  Plan.Misaligned = Claim == "splits-element";
  Plan.KernelReads = Claim == "kernel-reads";
}

Watch toWatch(const Json &Finding, const Json &Witness, const Json &Trace) {
  Watch Plan;
  readClaim(Finding, Trace, Plan);
  if (const auto *Name =
          std::ranges::find(SymptomNames, textOf(Witness, "symptom"));
      Name != SymptomNames.end())
    Plan.Predicted = static_cast<Symptom>(Name - SymptomNames.begin());
  Plan.Finding = toSpan(Finding);
  Plan.Mistake = toSite(Trace, textOf(Trace, "call"));
  if (const Json &Focus = member(Trace, "focus"); !Focus.is_null())
    Plan.Focus = toSite(Focus, textOf(Focus, "call"));
  for (const Json &Buffer : entriesOf(Trace, "buffers")) {
    const uint64_t Guard = numberOf(Buffer, "guard").value_or(0);
    Plan.Buffers.push_back({toSite(Buffer, "clCreateBuffer"), Guard});
  }
  for (const Json &Wrong : entriesOf(Trace, "corrections")) {
    const std::string Name = textOf(Wrong, "parameter");
    Plan.Arguments.push_back(
        {numberOf(Wrong, "item").value_or(0) == 0 ? Name : "",
         numberOf(Wrong, "element_size").value_or(0),
         numberIn(member(Witness, "flagged"), Plan.Mistake, Name),
         numberIn(member(Witness, "control"), Plan.Mistake, Name)});
  }
  return Plan;
}

void writeVerdict(Json &Object, const Verdict &V) {
  Object["verdict"] = nameOf(V.Result);
  Object["evidence"] = V.Evidence;
  if (V.Result == Outcome::Confirmed)
    Object["basis"] = nameOf(V.Basis);
  if (!V.Device.empty())
    Object["device"] = V.Device;
}

} // namespace

struct FindingsFile::Document {
  Json Root;

  Json &findings() { return Root["findings"]; }
};

FindingsFile::FindingsFile(const std::string &Path) {
  std::ifstream File;
  if (Path != "-")
    File.open(Path, std::ios::binary);
  Doc = std::make_unique<Document>(
      Document{parse(readAll(Path == "-" ? std::cin : File))});

  if (!member(Doc->Root, "findings").is_array())
    throw InputError("expected an object with a list of 'findings'");
  checkVersion(Doc->Root, FindingsVersion);
  checkLimit(size(), limits::Findings, "findings");
  for (size_t I = 0; I < size(); ++I)
    if (!Doc->findings()[I].is_object())
      throw InputError("findings[" + std::to_string(I) + "] must be an object");
}

FindingsFile::FindingsFile()
    : Doc(new Document{{{"version", 1}, {"findings", Json::array()}}}) {}

FindingsFile::~FindingsFile() = default;

size_t FindingsFile::size() const { return Doc->findings().size(); }

FindingHeader FindingsFile::header(size_t Index) const {
  const Json &Finding = Doc->findings()[Index];
  std::string Place = textOf(Finding, "file");
  if (Place.empty())
    Place = "finding " + std::to_string(Index + 1);
  for (const char *Key : {"line", "column"})
    if (const Json &Number = member(Finding, Key); Number.is_number())
      Place += ":" + Number.dump();
  return {textOf(Finding, "check"), Place, textOf(Finding, "message")};
}

std::optional<Witness> FindingsFile::witness(size_t Index) const {
  const Json &Object = member(Doc->findings()[Index], "witness");
  if (!Object.is_null() && !Object.is_object())
    throw InputError("it must be an object");
  if (Object.empty() ||
      (Object.contains("reason") && !Object.contains("flagged")))
    return std::nullopt;
  return toWitness(Object, member(Doc->Root, "sources"));
}

std::string FindingsFile::witnessKey(size_t Index) const {
  Json Witness = member(Doc->findings()[Index], "witness");
  Witness.erase("trace");
  for (Json &List : Witness)
    for (Json &Step : List)
      if (Step.is_object())
        Step.erase("at");
  return Witness.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string FindingsFile::whyNoWitness(size_t Index) const {
  const std::string Reason =
      textOf(member(Doc->findings()[Index], "witness"), "reason");
  return "the finding has no witness" + (Reason.empty() ? "" : ": " + Reason);
}

std::optional<Watch> FindingsFile::watch(size_t Index) const {
  const Json &Finding = Doc->findings()[Index];
  const Json &Witness = member(Finding, "witness");
  const Json &Trace = member(Witness, "trace");
  if (Trace.is_null())
    return std::nullopt;
  if (Witness.contains("version"))
    checkVersion(Witness, Witness::Version);
  return toWatch(Finding, Witness, Trace);
}

void FindingsFile::record(size_t Index, const std::vector<Verdict> &Verdicts,
                          const std::string &Values, Scope Judged,
                          bool ByDevice) {
  Json &Finding = Doc->findings()[Index];
  for (const char *Key : {"basis", "values", "device", "devices"})
    Finding.erase(Key);

  const Verdict &Strongest =
      *std::ranges::min_element(Verdicts, {}, &Verdict::Result);
  writeVerdict(Finding, Strongest);
  Finding["scope"] = Judged == Scope::Program ? "program" : "replay";
  if (Strongest.Result < Outcome::NotReached)
    Finding["values"] = Values;
  if (ByDevice)
    for (const Verdict &V : Verdicts)
      writeVerdict(Finding["devices"].emplace_back(), V);
}

static Json toJsonPlace(const Remarked &One) {
  return {{"file", One.File},
          {"line", One.Line},
          {"column", One.Line ? 1 : 0},
          {"message", One.Message}};
}

void FindingsFile::add(const Observation &Seen) {
  Json &Finding = Doc->findings().emplace_back(toJsonPlace(Seen.What));
  Finding.update({{"check", Seen.Check},
                  {"severity", Seen.IsMild ? "medium" : "high"},
                  {"count", Seen.Count},
                  {"notes", Json::array()},
                  {"fix", Json::array()},
                  {"witness", Json::object()}});
  for (const Remarked &Note : Seen.Notes)
    Finding["notes"].push_back(toJsonPlace(Note));
  record(size() - 1, {Seen.verdict()}, "program", Scope::Program,
         /*ByDevice=*/false);
}

void FindingsFile::recordRun(const RunFacts &Run) {
  Doc->Root["run"] = {{"interception", Run.Interception},
                      {"saw_calls", Run.SawCalls},
                      {"saw_device", Run.SawDevice},
                      {"suppressed", Run.Suppressed},
                      {"baselined", Run.Baselined},
                      {Run.Signal ? "signal" : "exit_code",
                       Run.Signal ? Run.Signal : Run.ExitCode}};
}

void FindingsFile::recordNoDevice(const std::string &Reason) {
  Doc->Root["no_device"] = Reason;
}

std::string FindingsFile::toJson() const {
  // A driver's names and logs need not be UTF-8.
  return Doc->Root.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

suppress::Baseline loadBaseline(const std::string &Path) {
  try {
    std::ifstream File(Path, std::ios::binary);
    const Json Root = parse(readAll(File));
    checkVersion(Root, suppress::BaselineVersion);
    if (!member(Root, "baseline").is_array())
      throw InputError(
          "it lacks the 'baseline' list that --write-baseline writes");
    suppress::Baseline Entries;
    for (const Json &Entry : Root["baseline"])
      Entries.push_back({textOf(Entry, "file"),
                         textOf(Entry, "check"),
                         {textOf(Entry, "code"), textOf(Entry, "context")}});
    return Entries;
  } catch (const InputError &Error) {
    throw InputError("the baseline " + Path + ": " + Error.what());
  }
}

std::string toJson(const suppress::Baseline &Entries) {
  Json Root{{"version", suppress::BaselineVersion},
            {"baseline", Json::array()}};
  for (const auto &[File, Check, Place] : Entries)
    Root["baseline"].push_back({{"file", File},
                                {"check", Check},
                                {"code", Place.Code},
                                {"context", Place.Context}});
  return Root.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

FindingsFile loadFindings(const std::string &Path) {
  try {
    return FindingsFile(Path);
  } catch (const InputError &Error) {
    throw InputError((Path == "-" ? "standard input" : Path) + ": " +
                     Error.what());
  }
}

} // namespace ocltidy::verify
