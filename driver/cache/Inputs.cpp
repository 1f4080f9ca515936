// What a computation asked of the file system, and whether the answers hold.

#include "driver/cache/Inputs.h"
#include "checks/ir/ByteStream.h"
#include "driver/cache/Digest.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include <set>

using namespace llvm;

namespace ocltidy::driver {
namespace {

// The kinds of question. The answer to one that fails is empty.
constexpr char AskType = 't';
constexpr char AskContent = 'c';
constexpr char AskListing = 'l';
constexpr char AskRealPath = 'r';

std::string typeAnswer(const ErrorOr<vfs::Status> &Status) {
  if (!Status)
    return "";
  return Status->isDirectory() ? "d" : "f";
}

std::string contentAnswer(const ErrorOr<std::unique_ptr<MemoryBuffer>> &Read) {
  return Read ? Digest((*Read)->getBuffer()).bytes().str() : "";
}

std::string listingAnswer(vfs::FileSystem &Files, const Twine &Path) {
  std::set<std::string> Entries;
  std::error_code Error;
  for (vfs::directory_iterator It = Files.dir_begin(Path, Error), End;
       !Error && It != End; It.increment(Error))
    Entries.insert((sys::path::filename(It->path()) + "/" +
                    Twine(static_cast<int>(It->type())))
                       .str());
  return Error ? "" : Digest(join(Entries, "/")).bytes().str();
}

std::string ask(vfs::FileSystem &Files, StringRef Question) {
  const StringRef Path = Question.drop_front();
  SmallString<256> Real;
  switch (Question.front()) {
  case AskType:
    return typeAnswer(Files.status(Path));
  case AskContent:
    return contentAnswer(Files.getBufferForFile(Path));
  case AskListing:
    return listingAnswer(Files, Path);
  default:
    return Files.getRealPath(Path, Real) ? "" : std::string(Real);
  }
}

} // namespace

/// Hashes the very bytes that the reader gets, so that an edit during the run
/// cannot pair an old result with new content.
class RecordingFileSystem::RecordedFile : public vfs::File {
public:
  RecordedFile(std::unique_ptr<vfs::File> Real, RecordingFileSystem &Owner,
               std::string Question)
      : Real(std::move(Real)), Owner(&Owner), Question(std::move(Question)) {}

  ErrorOr<vfs::Status> status() override { return Real->status(); }
  ErrorOr<std::string> getName() override { return Real->getName(); }
  std::error_code close() override { return Real->close(); }

  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &Name,
                                                   int64_t Size, bool NeedsNull,
                                                   bool IsVolatile) override {
    auto Buffer = Real->getBuffer(Name, Size, NeedsNull, IsVolatile);
    Owner->Answers.try_emplace(Question, contentAnswer(Buffer));
    return Buffer;
  }

private:
  std::unique_ptr<vfs::File> Real;
  IntrusiveRefCntPtr<RecordingFileSystem> Owner;
  std::string Question;
};

RecordingFileSystem::RecordingFileSystem() : ProxyFileSystem(openDisk()) {}

std::string RecordingFileSystem::question(char Kind, const Twine &Path) const {
  SmallString<256> Full;
  Path.toVector(Full);
  // Only an unknown working directory fails, and then the look-up does too.
  std::ignore = makeAbsolute(Full);
  return (Twine(Kind) + Full).str();
}

ErrorOr<vfs::Status> RecordingFileSystem::status(const Twine &Path) {
  ErrorOr<vfs::Status> Status = ProxyFileSystem::status(Path);
  Answers.try_emplace(question(AskType, Path), typeAnswer(Status));
  return Status;
}

bool RecordingFileSystem::exists(const Twine &Path) {
  return static_cast<bool>(status(Path));
}

ErrorOr<std::unique_ptr<vfs::File>>
RecordingFileSystem::openFileForRead(const Twine &Path) {
  auto File = ProxyFileSystem::openFileForRead(Path);
  if (!File) {
    Answers.try_emplace(question(AskContent, Path));
    return File;
  }
  // __has_include opens a file without reading it.
  Answers.try_emplace(question(AskType, Path), typeAnswer((*File)->status()));
  return std::make_unique<RecordedFile>(std::move(*File), *this,
                                        question(AskContent, Path));
}

vfs::directory_iterator RecordingFileSystem::dir_begin(const Twine &Path,
                                                       std::error_code &Error) {
  if (const auto [It, IsNew] = Answers.try_emplace(question(AskListing, Path));
      IsNew)
    It->second = listingAnswer(getUnderlyingFS(), Path);
  return ProxyFileSystem::dir_begin(Path, Error);
}

std::error_code
RecordingFileSystem::getRealPath(const Twine &Path,
                                 SmallVectorImpl<char> &Output) {
  const std::error_code Error = ProxyFileSystem::getRealPath(Path, Output);
  Answers.try_emplace(question(AskRealPath, Path),
                      Error ? "" : std::string(Output.begin(), Output.end()));
  return Error;
}

std::vector<std::string> RecordingFileSystem::filesRead() const {
  std::vector<std::string> Files;
  for (const StringRef Question : Answers.keys())
    if (Question.front() == AskContent)
      Files.push_back(Question.drop_front().str());
  return Files;
}

std::string RecordingFileSystem::inputs() const {
  ir::ByteWriter Out;
  for (const auto &Entry : Answers) {
    // Content that is still the same shows that the file is still a file.
    const StringRef Question = Entry.first();
    if (Question.front() == AskType && Entry.second == "f" &&
        !Answers.lookup(question(AskContent, Question.drop_front())).empty())
      continue;
    Out.text(Question);
    Out.text(Entry.second);
  }
  return Out.take();
}

void RecordingFileSystem::include(StringRef Inputs) {
  for (ir::ByteReader In(Inputs); !In.rest().empty();)
    if (const StringRef Question = In.text(), Answer = In.text();
        !Question.empty())
      Answers.try_emplace(Question, Answer);
}

bool InputChecker::unchanged(StringRef Inputs) {
  ir::ByteReader In(Inputs);
  while (!In.rest().empty()) {
    const StringRef Question = In.text();
    const StringRef Answer = In.text();
    if (Question.empty())
      return false;
    const auto [It, IsNew] = Answers.try_emplace(Question);
    if (IsNew)
      It->second = ask(*Disk, Question);
    if (It->second != Answer)
      return false;
  }
  return !In.fault();
}

} // namespace ocltidy::driver
