// Clang parses a chain of made-up files, each of which includes the next. What
// a link holds is decided when Clang opens it: directives that all remaining
// files start with or, in the end, one real file with those directives blanked
// out.

#include "driver/parse/SharedParse.h"
#include "driver/parse/HeaderAliases.h"
#include "driver/parse/Parser.h"
#include "driver/parse/Preamble.h"
#include "driver/support/Children.h"
#include "driver/support/Disk.h"
#include "clang/Lex/HeaderSearch.h"
#include "clang/Lex/Preprocessor.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Path.h"
#include <unistd.h>

using namespace llvm;

namespace ocltidy::driver {
namespace {

constexpr StringLiteral Folder = "/<shared parse>";

class Chain : public vfs::ProxyFileSystem {
public:
  Chain(ArrayRef<const SharingFile *> Batch,
        IntrusiveRefCntPtr<vfs::FileSystem> Files)
      : ProxyFileSystem(std::move(Files)), Batch(Batch) {}

  SharedResult parse();

  ErrorOr<vfs::Status> status(const Twine &Path) override {
    return holderOf(Path.str()).status(Path);
  }
  ErrorOr<std::unique_ptr<vfs::File>>
  openFileForRead(const Twine &Path) override {
    return holderOf(Path.str()).openFileForRead(Path);
  }

private:
  struct Member {
    size_t Index;
    std::vector<Directive> Preamble;
  };

  std::vector<Directive> preambleOf(const CompileCommand &Command,
                                    StringRef Text,
                                    vfs::FileSystem &Disk) const;
  void start(clang::Preprocessor &Started);
  vfs::FileSystem &holderOf(StringRef Path);
  std::string nextLink() const { return (Folder + "/" + Twine(Links)).str(); }
  std::string makeLink();
  void branch();
  std::string lastLink();

  ArrayRef<const SharingFile *> Batch;
  vfs::InMemoryFileSystem MadeUp;
  clang::Preprocessor *PP = nullptr;
  /// The files that this process may still become.
  std::vector<Member> Remaining;
  /// How many of their directives have been parsed.
  size_t Shared = 0;
  unsigned Links = 0;
  /// The real file, once that is all that remains to be parsed.
  StringRef Chosen;
  bool WasOpened = false;
};

} // namespace

std::vector<Directive> Chain::preambleOf(const CompileCommand &Command,
                                         StringRef Text,
                                         vfs::FileSystem &Disk) const {
  std::vector<std::string> Folders{sys::path::parent_path(Command.File).str()};
  const clang::HeaderSearch &Search = PP->getHeaderSearchInfo();
  for (const clang::DirectoryLookup &Folder :
       make_range(Search.search_dir_begin(), Search.system_dir_begin())) {
    SmallString<256> Path = Folder.getName();
    PP->getFileManager().makeAbsolutePath(Path);
    Folders.emplace_back(Path);
  }
  return readPreamble(Text, Folders, Disk);
}

void Chain::start(clang::Preprocessor &Started) {
  PP = &Started;
  // No file's result depends on the others, so these reads are not recorded.
  const auto Disk = withHeaderAliases(openDisk());
  for (const auto [Index, File] : enumerate(Batch)) {
    const auto Text = Disk->getBufferForFile(File->Command.File);
    Remaining.push_back(
        {Index,
         preambleOf(File->Command, Text ? (*Text)->getBuffer() : "", *Disk)});
  }
}

/// Leaves each process with files that agree on their next directive, or with
/// one.
void Chain::branch() {
  std::vector<std::vector<Member>> Groups;
  StringMap<size_t> ByDirective;
  for (Member &One : Remaining) {
    const size_t Group =
        Shared == One.Preamble.size()
            ? Groups.size()
            : ByDirective.try_emplace(One.Preamble[Shared].Text, Groups.size())
                  .first->second;
    Groups.resize(std::max(Groups.size(), Group + 1));
    Groups[Group].push_back(std::move(One));
  }
  for (std::vector<Member> &Group : Groups) {
    const bool IsLast = &Group == &Groups.back();
    Remaining = std::move(Group);
    const pid_t Child = IsLast ? 0 : forkChild();
    if (Child == 0)
      return;
    // A child that crashed may have left half of its result behind.
    if (Child < 0 || waitForChild(Child) != 0)
      _exit(1);
  }
}

/// Empty where the file would not be parsed as it is alone.
std::string Chain::lastLink() {
  const SharingFile &File = *Batch[Remaining.front().Index];
  const std::string &Path = File.Command.File;
  const auto Source = getUnderlyingFS().getBufferForFile(Path);
  if (!Source || StringRef(Path).contains('"'))
    return "";
  std::string Text = (*Source)->getBuffer().str();
  const std::vector<Directive> Now =
      preambleOf(File.Command, Text, *withHeaderAliases(&getUnderlyingFS()));
  for (size_t I = 0; I != Shared; ++I) {
    if (I == Now.size() || Now[I].Text != Remaining.front().Preamble[I].Text)
      return "";
    std::replace_if(
        &Text[Now[I].Begin], &Text[Now[I].End],
        [](char C) { return C != '\n' && C != '\r'; }, ' ');
  }
  std::string Link;
  for (const StringRef Macro : File.OwnMacros) {
    const auto [Name, Value] = Macro.split('=');
    const clang::IdentifierTable &Seen = PP->getIdentifierTable();
    if (Seen.find(Name.split('(').first) != Seen.end())
      return "";
    Link +=
        ("#define " + Name + " " + (Macro.contains('=') ? Value : "1") + "\n")
            .str();
  }
  Chosen = Path;
  MadeUp.addFile(Path, 0, MemoryBuffer::getMemBufferCopy(Text));
  return Link + "#include \"" + Path + "\"\n";
}

std::string Chain::makeLink() {
  ++Links;
  branch();
  if (Remaining.size() == 1)
    return lastLink();
  std::string Text;
  const std::vector<Directive> &First = Remaining.front().Preamble;
  while (all_of(Remaining, [&](const Member &One) {
    return Shared < One.Preamble.size() &&
           One.Preamble[Shared].Text == First[Shared].Text;
  }))
    Text += First[Shared++].Text;
  return Text + "#include \"" + nextLink() + "\"\n";
}

vfs::FileSystem &Chain::holderOf(StringRef Path) {
  if (Path.starts_with(Folder) && Path == nextLink())
    MadeUp.addFile(Path, 0, MemoryBuffer::getMemBufferCopy(makeLink()));
  const bool IsChosen = !Chosen.empty() && Path == Chosen;
  WasOpened |= IsChosen;
  return IsChosen || Path.starts_with(Folder) ? MadeUp : getUnderlyingFS();
}

SharedResult Chain::parse() {
  CompileCommand Command = Batch.front()->Command;
  Command.File = (Folder + "/main" + sys::path::extension(Command.File)).str();
  MadeUp.addFile(
      Command.File, 0,
      MemoryBuffer::getMemBufferCopy("#include \"" + nextLink() + "\"\n"));
  const auto MakeItTheMainFile = [&](clang::Preprocessor &Done) {
    clang::SourceManager &Sources = Done.getSourceManager();
    if (const auto File = WasOpened
                              ? Done.getFileManager().getOptionalFileRef(Chosen)
                              : std::nullopt)
      Sources.setMainFileID(Sources.translateFile(*File));
  };
  auto Code = expectedToOptional(
      parseFile(Command.arguments(), this,
                {[&](clang::Preprocessor &Started) { start(Started); },
                 MakeItTheMainFile}));
  if (!Code || !WasOpened)
    return {};
  return {Remaining.front().Index, std::move(*Code)};
}

SharedResult parseTogether(ArrayRef<const SharingFile *> Batch,
                           IntrusiveRefCntPtr<vfs::FileSystem> Files) {
  return makeIntrusiveRefCnt<Chain>(Batch, std::move(Files))->parse();
}

} // namespace ocltidy::driver
