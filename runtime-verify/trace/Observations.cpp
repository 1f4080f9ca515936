#include "runtime-verify/trace/Observations.h"

#include "runtime-verify/trace/SourceLines.h"
#include "spec/Errors.h"

#include <filesystem>
#include <fstream>
#include <functional>
#include <regex>

namespace ocltidy::verify {
namespace {

namespace fs = std::filesystem;

constexpr const char *CrashCheck = "opencl-crash";
constexpr size_t MostCallers = 4;
constexpr size_t MostNotes = 16;

/// The bindings and the system's libraries make calls for the program.
bool isUsersSource(const SourceLine &Frame) {
  const fs::path File = fs::path(Frame.File).lexically_normal();
  const fs::path Folder = File.parent_path().filename();
  const bool IsBindings =
      (Folder == "CL" || Folder == "OpenCL") && File.extension() == ".hpp";
  return Frame.Line != 0 && !IsBindings &&
         !File.native().starts_with("/usr/include/") &&
         !File.native().starts_with("/usr/lib/") &&
         File.native().find("/include/c++/") == std::string::npos;
}

/// Whether the program compares the status with this very error, right after
/// the call.
bool isExpected(const Remarked &Call, int32_t Status) {
  constexpr unsigned Reach = 3;
  constexpr size_t LongestLine = 1000;
  const char *Name = spec::errorName(Status);
  // That one is tested for in order to print the log.
  if (!Name || Status == CL_BUILD_PROGRAM_FAILURE)
    return false;
  static const std::regex OtherCall(R"(\bcl[A-Z]\w* *\()");
  const std::regex Comparison(std::string("[=!]= *") + Name + "\\b|\\b" + Name +
                              " *[=!]=");
  std::ifstream Source(Call.File);
  std::string Line;
  for (unsigned Number = 1;
       Number <= Call.Line + Reach && std::getline(Source, Line); ++Number) {
    Line.resize(std::min(Line.size(), LongestLine));
    if (Number > Call.Line && std::regex_search(Line, OtherCall))
      break;
    if (Number >= Call.Line && std::regex_search(Line, Comparison))
      return true;
  }
  return false;
}

class Reader {
public:
  explicit Reader(Journal &Written) : Written(Written) {}

  Observation read(const JournalEntry &Entry);

private:
  /// From the call outwards; if there are none, the module with a line of 0.
  std::vector<SourceLine> linesOf(const JournalStack &Stack);

  Journal &Written;
  SourceLines Lines;
};

} // namespace

std::vector<SourceLine> Reader::linesOf(const JournalStack &Stack) {
  std::vector<CodeAddress> Callers;
  for (const auto &[Module, Address] : Stack.Frames)
    if (Address != 0 && Module < Written.Modules.items().size())
      Callers.push_back({Written.Modules.Slots[Module].view(), Address});
  std::vector<SourceLine> Found =
      Lines.resolve(Callers, Stack.Called.view()).Lines;
  std::erase_if(Found, std::not_fn(isUsersSource));
  for (SourceLine &Frame : Found)
    Frame.File = fs::path(Frame.File).lexically_normal();
  if (Found.empty())
    Found.push_back(
        {Callers.empty() ? "" : std::string(Callers.front().Module)});
  return Found;
}

Observation Reader::read(const JournalEntry &Entry) {
  const JournalText &Text = Entry.Text;
  std::vector<SourceLine> Stack = linesOf(Text.At);
  // A crash in a driver's thread has no place of its own.
  if (Text.At.Called.view().empty() && Stack.front().Line == 0 &&
      !Text.Notes.front().Message.view().empty())
    Stack = linesOf(Text.Notes.front().At);
  std::string Message(Text.Message.view());
  if (const int32_t Status = Entry.Status) {
    const char *Name = spec::errorName(Status);
    Message += " (" + (Name ? Name : "error " + std::to_string(Status)) + ")";
  }
  Observation Seen{std::string(Text.Check.view()),
                   {Stack.front().File, Stack.front().Line, Message},
                   {},
                   Entry.Status ? Symptom::ErrorCode : Text.Basis,
                   static_cast<uint64_t>(Entry.Count),
                   Text.IsMild != 0};
  if (Stack.front().Line == 0)
    Seen.Notes.push_back(
        {Stack.front().File, 0, "build this with -g to see the line"});
  for (const SourceLine &Caller :
       std::span(Stack).subspan(1, std::min(Stack.size() - 1, MostCallers)))
    Seen.Notes.push_back({Caller.File, Caller.Line, "called from here"});
  for (const JournalNote &Note : Text.Notes) {
    if (Note.Message.view().empty())
      break;
    const std::vector<SourceLine> Noted = linesOf(Note.At);
    Seen.Notes.push_back({Noted.front().File, Noted.front().Line,
                          std::string(Note.Message.view())});
    // A helper that makes every buffer does not tell which one is meant.
    if (Noted.size() > 1 && Text.Basis != Symptom::Crash)
      Seen.Notes.push_back({Noted[1].File, Noted[1].Line, "called from here"});
  }
  return Seen;
}

/// Returns whether \p Into stands for \p Other now.
static bool merge(Observation &Into, const Observation &Other) {
  if (Into.What.File != Other.What.File || Into.What.Line != Other.What.Line ||
      (Into.Check != Other.Check && Other.Check != CrashCheck) ||
      (Into.What.Line == 0 && Into.What.Message != Other.What.Message))
    return false;
  Into.Count += Into.Check == Other.Check ? Other.Count : 0;
  const std::string Also = "also here: " + Other.What.Message;
  if (Other.What.Message != Into.What.Message &&
      Into.Notes.size() < MostNotes &&
      !std::ranges::count(Into.Notes, Also, &Remarked::Message))
    Into.Notes.push_back({Other.What.File, Other.What.Line, Also});
  return true;
}

std::vector<Observation> readJournal(Journal &Written,
                                     const std::string &Program,
                                     const ProgramEnd &End) {
  Reader Entries(Written);
  std::vector<Observation> Found;
  bool SawCrash = false;
  for (const JournalEntry &Entry : Written.Entries.items()) {
    SawCrash |= Entry.Text.Check.view() == CrashCheck;
    // The program can scribble on the journal as on any of its memory.
    if (Entry.Key == 0 || Entry.Count <= 0 || Entry.IsPredicted ||
        static_cast<size_t>(Entry.Text.Basis) >= SymptomNames.size())
      continue;
    Observation Seen = Entries.read(Entry);
    if (Seen.What.Line != 0 && isExpected(Seen.What, Entry.Status))
      continue;
    if (std::ranges::none_of(
            Found, [&](Observation &Earlier) { return merge(Earlier, Seen); }))
      Found.push_back(std::move(Seen));
  }
  if (End.faulted() && !SawCrash)
    Found.push_back({CrashCheck,
                     {Program, 0,
                      "the program " + End.describe() +
                          ", at a place that could not be caught"},
                     {},
                     Symptom::Crash,
                     1});
  return Found;
}

} // namespace ocltidy::verify
