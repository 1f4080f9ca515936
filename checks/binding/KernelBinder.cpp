#include "checks/binding/KernelBinder.h"
#include "checks/binding/BuildOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
using ocltidy::eval::Piece;

namespace ocltidy::binding {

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
          Mentions ? Builder.compile(Pieces,
                                     KeepsOptions ? Wanted.Options : &Options,
                                     &Host, Unbound.WhyUnbound)
                   : nullptr;
      if (!Program)
        continue;
      KernelInfo Candidate = lookUp(*Program, Unbound.Name);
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

void KernelBinder::noteMatches(const Request &Wanted) {
  for (const ProgramFiles &Entry : Config.Programs) {
    if ((!matches(Entry.Where, Wanted.ProgramCall) &&
         !matches(Entry.Where, Wanted.KernelCall)) ||
        !EntriesWithCalls.insert(Entry.Where).second)
      continue;
    bool HasAll = true;
    for (StringRef Pattern : Entry.Files)
      for (StringRef Part : llvm::split(Pattern, '+'))
        HasAll &=
            !Files.glob(Part.trim(), *Wanted.KernelCall->In->Home).empty();
    if (HasAll)
      EntriesWithFiles.insert(Entry.Where);
  }
}

const Catalogue &KernelBinder::catalogue(const ir::Module &Host) {
  if (Searched)
    return *Searched;
  Searched =
      Project ? *Project : Catalogue{.Texts = program::findKernelTexts(Host)};
  if (!Project)
    Searched->addProject(Host.MainFile->Path, Host.Directory, Disk);
  for (const std::string &Folder : Files.kernelPath(Host))
    Searched->addFolder(Folder, Disk);
  return *Searched;
}

std::vector<Piece> KernelBinder::definitionsOf(StringRef Name,
                                               const ir::Module &Host) {
  std::vector<Piece> Found;
  std::set<StringRef> Seen;
  const Catalogue &All = catalogue(Host);
  for (const std::string &File : All.Files)
    if (const KernelFiles::Contents *Read = Files.read(File);
        Read && seemsToDefine(Read->Text, Name) &&
        Seen.insert(Read->Text).second)
      Found.push_back({Piece::File, File});
  for (auto [Index, Embedded] : llvm::enumerate(All.Texts)) {
    if (!seemsToDefine(Embedded.Text, Name) ||
        !Seen.insert(Embedded.Text).second)
      continue;
    auto &[File, Literal] = Literals[Index];
    File.Path = Embedded.File;
    Literal.Loc = {&File, Embedded.Offset, Embedded.Line, Embedded.Column};
    Found.push_back({Piece::Literal, Embedded.Text, &Literal});
  }
  return Found;
}

KernelInfo KernelBinder::findByName(const Request &Wanted, KernelInfo Unbound) {
  auto Fail = [&](const llvm::Twine &Why) {
    Unbound.WhyUnbound += (", and " + Why).str();
    return Unbound;
  };
  if (EditsSource)
    return Fail("the host rewrites kernel text; opencl.ProgramFiles can name "
                "the result");
  auto [Slot, New] = Definitions.try_emplace(Unbound.Name);
  if (New)
    Slot->second = definitionsOf(Unbound.Name, *Wanted.KernelCall->In->Home);

  // Text that is not known may come first, and define any macro.
  std::vector<Piece> Given;
  if (Wanted.Options)
    Given = Wanted.Options->Pieces;
  Given.insert(Given.end(), {{Piece::Literal, " "}, {Piece::Unknown}});
  eval::Text Options{Given};
  std::optional<KernelInfo> Found;
  for (const Piece &Source : Slot->second) {
    KernelInfo Candidate =
        lookUp(*Builder.compile(Source, &Options, nullptr, Unbound.WhyUnbound),
               Unbound.Name);
    if (Candidate.Missing)
      continue;
    if (!Candidate.Function)
      return Fail("where the project defines it, " + Candidate.WhyUnbound);
    if (Found && !Found->hasSignatureOf(Candidate))
      return Fail("the project defines it with several signatures; "
                  "opencl.ProgramFiles can name its file");
    Candidate.ByName = true;
    if (Found)
      Found->HasOtherBodies = true;
    else
      Found = Candidate;
  }
  return Found ? *Found
               : Fail("the project does not define it; opencl.KernelPath adds "
                      "folders");
}

const CompiledProgram *KernelBinder::compileExactly(const Request &Wanted) {
  if (!Wanted.Source || Wanted.EditsSource ||
      llvm::is_contained(Wanted.Source->Pieces, Piece()) ||
      mayChangeLanguage(Wanted.Options))
    return nullptr;
  std::string Why;
  return Builder.compile(Wanted.Source->Pieces, Wanted.Options, &hostOf(Wanted),
                         Why);
}

/// Sets \p IsFinal if no other source in the project can be the one.
KernelInfo KernelBinder::follow(const Request &Wanted, StringRef Name,
                                bool &IsFinal) {
  KernelInfo Result{.Name = Name.str()};
  if (!Wanted.Source) {
    Result.WhyUnbound = Wanted.IsBinary
                            ? "its program comes from a binary"
                            : "the source of its program is not in view";
    IsFinal = Wanted.StandsInForSource;
    return Result;
  }
  const CompiledProgram *Program =
      Builder.compile(Wanted.Source->Pieces, Wanted.Options, &hostOf(Wanted),
                      Result.WhyUnbound);
  if (!Program)
    return Result;
  Result = lookUp(*Program, Name, Wanted.OnlyKernel);
  bool HasGaps = llvm::is_contained(Wanted.Source->Pieces, Piece());
  IsFinal = !HasGaps || program::looksLikeKernel(Program->Text);
  if (HasGaps && (!Result.Function || Wanted.OnlyKernel))
    Result = {.Name = Name.str(),
              .WhyUnbound = IsFinal ? "part of its source is computed"
                                    : "its source is computed"};
  return Result;
}

const KernelInfo *KernelBinder::common(const KernelInfo &A,
                                       const KernelInfo &B) {
  if (&A == &B)
    return &A;
  if (!A.Function || !B.Function || A.Name != B.Name ||
      A.params().size() != B.params().size())
    return nullptr;
  auto [Slot, New] = Commons.try_emplace({&A, &B}, A);
  KernelInfo &Both = Slot->second;
  if (!New)
    return &Both;
  static const ir::Type Void{.Kind = ir::TypeKind::Void, .Name = "void"};
  Both.HasOtherBodies = true;
  Both.Summarised.reset();
  Both.CommonParams = A.params();
  for (auto [Index, Param] : llvm::enumerate(Both.CommonParams)) {
    if (A.agreesOn(Index, B))
      continue;
    const ir::Type &Other = *B.params()[Index].Ty;
    ir::Type &Vaguer = CommonTypes.emplace_back(*Param.Ty);
    if (Vaguer.isPointer() && Other.isPointer() &&
        Vaguer.Space == Other.Space && !Other.Uncertain)
      Vaguer.Element = &Void;
    else
      Vaguer.Uncertain = true;
    Param.Ty = &Vaguer;
  }
  return &Both;
}

const KernelInfo &KernelBinder::bind(const Request &Wanted) {
  std::optional<std::string> Name = eval::literalText(Wanted.Name);
  KernelInfo Result{.WhyUnbound = "its name is computed"};
  bool IsFinal = false;
  EditsSource |= Wanted.EditsSource;
  noteMatches(Wanted);
  if (Name || Wanted.OnlyKernel)
    Result = follow(Wanted, Name.value_or(""), IsFinal);
  if (Name && !Result.Function && !Result.Missing)
    Result = findByConfiguration(Wanted, Result);
  if (Name && !Name->empty() && !Result.Function && !IsFinal)
    Result = findByName(Wanted, Result);
  return Kernels
      .try_emplace(
          {Result.Program, Result.Name, Result.WhyUnbound, Result.ByName},
          Result)
      .first->second;
}

} // namespace ocltidy::binding
