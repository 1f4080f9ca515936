#include "checks/binding/Kernels.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
using ocltidy::eval::Piece;

namespace ocltidy::binding {

static SourcePlace placeAt(StringRef File, StringRef Text, size_t Offset,
                           unsigned Skipped) {
  StringRef Before = Text.take_front(Offset);
  size_t LineStart = Before.find_last_of("\r\n") + 1;
  size_t Breaks =
      Before.count('\n') + Before.count('\r') - Before.count("\r\n");
  return {File.str(), static_cast<unsigned>(Breaks + 1),
          static_cast<unsigned>(Offset - LineStart + 1),
          static_cast<unsigned>(Offset + Skipped)};
}

SourcePlace CompiledProgram::locate(const ir::Location &Loc) const {
  if (!Loc.In)
    return {};
  if (Loc.In->Path != ir::KernelTextPath)
    return {Loc.In->Path.str(), Loc.Line, Loc.Column, Loc.Offset};
  const Segment &In = *std::prev(llvm::partition_point(
      Segments, [&](const Segment &S) { return S.Begin <= Loc.Offset; }));
  StringRef Own = StringRef(Text).drop_front(In.Begin);
  size_t Offset = Loc.Offset - In.Begin;
  if (!In.File.empty())
    return placeAt(In.File, Own, Offset, In.Skipped);
  const ir::Location &Start = In.Literal;
  if (!Start.In)
    return {};
  // However the literal is split and quoted, a few characters of one line are
  // written as they are. Find as many of them in the file as in the string.
  StringRef Mark = Own.substr(Offset, 16).take_until([](char C) {
    return StringRef("\r\n\t\"\\;").contains(C);
  });
  const KernelFiles::Contents *Host = Files->read(Start.In->Path);
  size_t Found =
      Start.Offset - (Host ? std::min(Host->Skipped, Start.Offset) : 0);
  for (size_t Left = Own.take_front(Offset + Mark.size()).count(Mark);
       Host && Left > 0 && Found != StringRef::npos; --Left)
    Found = StringRef(Host->Text).find(Mark, Found + 1);
  if (!Host || Mark.empty() || Found == StringRef::npos)
    return {Start.In->Path.str(), Start.Line, Start.Column, Start.Offset};
  return placeAt(Start.In->Path, Host->Text, Found, Host->Skipped);
}

std::vector<const program::FunctionInfo *> CompiledProgram::kernels() const {
  std::vector<const program::FunctionInfo *> Found;
  if (Linked)
    for (const program::FunctionInfo &Function : Linked->functions())
      if (Function.Code->Kernel)
        Found.push_back(&Function);
  return Found;
}

bool KernelInfo::hasSignatureOf(const KernelInfo &Other) const {
  return llvm::equal(params(), Other.params(),
                     [](const ir::Variable &A, const ir::Variable &B) {
                       return A.Ty->Name == B.Ty->Name &&
                              A.Ty->Size == B.Ty->Size &&
                              (!A.Ty->Element || !B.Ty->Element ||
                               A.Ty->Element->Size == B.Ty->Element->Size);
                     });
}

const KernelSummary &KernelInfo::summary() const {
  assert(Function && "an unbound kernel has no body");
  if (!Summarised)
    Summarised = summariseKernel(*Program->Linked, *Function);
  return *Summarised;
}

static constexpr char UnknownText = '\1', UnknownNumber = '\2';

/// Sorts the build options that matter to a parse into \p Request.
static void readOptions(const eval::Text *Options,
                        llvm::ArrayRef<std::string> Folders,
                        ir::KernelRequest &Request) {
  Request.MoreOptions = !Options;
  std::string Line;
  for (const Piece &Part : Options ? Options->Pieces : llvm::ArrayRef<Piece>())
    Line += Part.Kind == Piece::Literal  ? Part.Text.str()
            : Part.Kind == Piece::Number ? std::string(1, UnknownNumber)
                                         : std::string(1, UnknownText);
  llvm::BumpPtrAllocator Arena;
  llvm::StringSaver Saver(Arena);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  for (size_t Next = 0; Next < Words.size(); ++Next) {
    std::string Word = Words[Next];
    if ((Word == "-D" || Word == "-I" || Word == "-U") &&
        Next + 1 < Words.size())
      Word += Words[++Next];
    StringRef Option = Word;
    bool HasText = Option.contains(UnknownText);
    if (Option.consume_front("-I")) {
      for (const std::string &Folder :
           HasText ? Folders.take_front(0) : Folders)
        Request.IncludeDirectories.push_back(joinPath(Folder, Option));
      continue;
    }
    Request.MoreOptions |= HasText;
    auto [Name, Definition] = Option.split('=');
    if (Name.find_first_of("\1\2") != StringRef::npos)
      continue;
    bool IsKnown = Definition.find_first_of("\1\2") == StringRef::npos;
    if (Name.starts_with("-D") && !IsKnown) {
      Request.UnknownMacros.push_back(Name.drop_front(2).str());
      // Any digit parses where a number goes; nothing can stand in for text.
      std::replace(Word.begin(), Word.end(), UnknownNumber, '1');
      IsKnown = !HasText;
    }
    bool Matters = Name.starts_with("-D") || Name.starts_with("-U") ||
                   Name == "-cl-std" || Name == "-cl-uniform-work-group-size";
    if (IsKnown && Matters)
      Request.Options.push_back(Word);
  }
}

const CompiledProgram *KernelBinder::compile(llvm::ArrayRef<Piece> Source,
                                             const eval::Text *Options,
                                             const ir::Module &Host,
                                             std::string &Why) {
  ir::KernelRequest Request;
  std::vector<CompiledProgram::Segment> Segments;
  std::vector<std::string> Folders = Files.folders(Host);
  readOptions(Options, Folders, Request);
  const ir::Node *FirstLiteral = nullptr;
  for (const Piece &Part : Source) {
    CompiledProgram::Segment &Added = Segments.emplace_back();
    Added.Begin = Request.Text.size();
    if (Part.Kind == Piece::Literal) {
      Request.Text += Part.Text;
      Added.Literal = Part.Origin ? Part.Origin->Loc : ir::Location();
      FirstLiteral = FirstLiteral ? FirstLiteral : Part.Origin;
    } else if (Part.Kind == Piece::Number) {
      Request.Placeholders.push_back(Added.Begin);
      Request.Text += '1';
    } else if (Part.Kind == Piece::Unknown || Part.Text.empty()) {
      Why = Part.Kind == Piece::File ? "the name of its file is computed"
                                     : "part of its source is computed";
      return nullptr;
    } else if (Added.File = Files.find(Part.Text, Host); Added.File.empty()) {
      Why = "its file '" + Part.Text.str() + "' was not found";
      return nullptr;
    } else {
      const KernelFiles::Contents &Read = *Files.read(Added.File);
      Request.Text += Read.Text;
      Added.Skipped = Read.Skipped;
      Folders.push_back(llvm::sys::path::parent_path(Added.File).str());
    }
  }
  llvm::append_range(Request.IncludeDirectories, Folders);
  auto [Slot, New] = Programs.try_emplace({Request, FirstLiteral});
  CompiledProgram &Program = Slot->second;
  if (!New)
    return &Program;
  Program.Text = Request.Text;
  Program.Segments = std::move(Segments);
  Program.Files = &Files;
  Program.Options = llvm::join(Request.Options, " ");
  StringRef Given = Program.Options;
  Program.MayBeNonUniform =
      !Given.contains("-cl-uniform-work-group-size") &&
      (Given.contains("-cl-std=") ? !Given.contains("-cl-std=CL1.")
                                  : Request.MoreOptions);
  Program.Parsed = Compiler.compile(Request);
  if (const ir::Module *Code = Program.Parsed.Code.get()) {
    Program.Linked = std::make_unique<program::Program>(
        Code, llvm::ArrayRef<api::Wrapper>());
    Program.Summaries = std::make_unique<summary::Summaries>(*Program.Linked);
  }
  return &Program;
}

static KernelInfo lookUp(const CompiledProgram &Program, StringRef Name,
                         bool OnlyKernel) {
  KernelInfo Result{.Name = Name.str(), .Program = &Program};
  if (!Program.Linked) {
    Result.WhyUnbound = "its source does not parse: " + Program.Parsed.Error;
    return Result;
  }
  std::vector<const program::FunctionInfo *> Candidates = Program.kernels();
  bool HasAny = !Candidates.empty();
  if (!OnlyKernel)
    llvm::erase_if(Candidates, [&](auto *F) { return F->Code->Name != Name; });
  if (Candidates.size() != 1) {
    // Pasting can make a name that the text does not show.
    StringRef Hidden = Program.Parsed.UncertainText;
    Result.Missing = !OnlyKernel && HasAny && !Hidden.contains(Name) &&
                     !Hidden.contains("##") && !Hidden.contains("include");
    Result.WhyUnbound =
        OnlyKernel ? "the order of its program's kernels is unspecified"
                   : "its program has no such kernel";
    return Result;
  }
  const ir::Function &Code = *Candidates.front()->Code;
  Result.Name = Code.Name.str();
  if (Code.UncertainSignature ||
      llvm::any_of(Code.params(), [](auto &P) { return P.Ty->Uncertain; }))
    Result.WhyUnbound = "a macro of unknown value could change its signature";
  else
    Result.Function = Candidates.front();
  return Result;
}

/// Whether \p Call is made in a file or under a function that \p Where matches.
static bool matches(StringRef Where, const eval::Site *Call) {
  auto Matcher = llvm::GlobPattern::create(Where);
  if (!Matcher) {
    llvm::consumeError(Matcher.takeError());
    return false;
  }
  if (!Call)
    return false;
  bool Found = Call->At->Target && Matcher->match(Call->At->Target->Name);
  for (const eval::Frame *In = Call->In; In && In->Function; In = In->Caller)
    Found |=
        Matcher->match(In->Function->Code->Name) ||
        Matcher->match(llvm::sys::path::filename(In->Home->MainFile->Path));
  return Found;
}

KernelInfo KernelBinder::findByConfiguration(const Request &Wanted,
                                             KernelInfo Unbound) {
  const ir::Module &Host = *Wanted.KernelCall->In->Home;
  std::optional<KernelInfo> Found;
  for (const ProgramFiles &Entry : Config.Programs) {
    if (!matches(Entry.Where, Wanted.ProgramCall) &&
        !matches(Entry.Where, Wanted.KernelCall))
      continue;
    std::vector<std::vector<std::string>> Sources;
    for (StringRef Pattern : Entry.Files) {
      bool Joined = Pattern.contains('+');
      if (Joined)
        Sources.emplace_back();
      for (StringRef Part : llvm::split(Pattern, '+'))
        for (const std::string &File : Files.glob(Part.trim(), Host))
          (Joined ? Sources.back() : Sources.emplace_back()).push_back(File);
    }
    Piece Given{Piece::Literal, Entry.BuildOptions};
    eval::Text Options{Given};
    for (const std::vector<std::string> &Source : Sources) {
      std::vector<Piece> Pieces;
      bool Mentions = false;
      for (const std::string &File : Source) {
        const KernelFiles::Contents *Read = Files.read(File);
        Mentions |= Read && StringRef(Read->Text).contains(Unbound.Name);
        Pieces.insert(Pieces.end(),
                      {{Piece::File, File}, {Piece::Literal, "\n"}});
      }
      bool KeepsOptions = Entry.BuildOptions.empty() && Wanted.Options;
      const CompiledProgram *Program =
          Mentions ? compile(Pieces, KeepsOptions ? Wanted.Options : &Options,
                             Host, Unbound.WhyUnbound)
                   : nullptr;
      if (!Program)
        continue;
      KernelInfo Candidate = lookUp(*Program, Unbound.Name, false);
      if (!Candidate.Function) {
        Unbound.WhyUnbound = Candidate.WhyUnbound;
      } else if (Found && !Found->hasSignatureOf(Candidate)) {
        Unbound.WhyUnbound = "several of the ProgramFiles define it";
        return Unbound;
      } else if (!Found) {
        Found = Candidate;
      }
    }
  }
  return Found.value_or(Unbound);
}

/// A shared loader may open a file that lies beside the caller who names it.
const ir::Module &KernelBinder::hostOf(const Request &Wanted) {
  for (const eval::Frame *In = Wanted.ProgramCall->In; In; In = In->Caller)
    if (llvm::all_of(Wanted.Source->Pieces, [&](const Piece &Part) {
          return Part.Kind != Piece::File ||
                 !Files.find(Part.Text, *In->Home).empty();
        }))
      return *In->Home;
  return *Wanted.ProgramCall->In->Home;
}

const KernelInfo &KernelBinder::bind(const Request &Wanted) {
  std::optional<std::string> Name = eval::literalText(Wanted.Name);
  KernelInfo Result{.Name = Name.value_or("")};
  const CompiledProgram *Program = nullptr;
  if (!Name && !Wanted.OnlyKernel)
    Result.WhyUnbound = "its name is computed";
  else if (!Wanted.Source)
    Result.WhyUnbound = "the source of its program is not in view";
  else
    Program = compile(Wanted.Source->Pieces, Wanted.Options, hostOf(Wanted),
                      Result.WhyUnbound);
  if (Program)
    Result = lookUp(*Program, Result.Name, Wanted.OnlyKernel);
  if (Name && !Result.Function && !Result.Missing)
    Result = findByConfiguration(Wanted, Result);
  return Kernels
      .try_emplace({Result.Program, Result.Name, Result.WhyUnbound}, Result)
      .first->second;
}

} // namespace ocltidy::binding
