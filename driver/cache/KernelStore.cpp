// The log is a list of entries: a digest of the request, a size, and that many
// bytes. A lock on a byte that the digest picks lets others wait for an entry
// that is being made.

#include "driver/cache/KernelStore.h"
#include "checks/frontend/Frontend.h"
#include "checks/ir/Records.h"
#include "checks/ir/Serialize.h"
#include "driver/cache/Digest.h"

using namespace llvm;

namespace ocltidy::driver {
namespace {

constexpr size_t HeaderSize = Digest::Size + sizeof(uint64_t);
/// Guards the end of the log.
constexpr uint32_t AppendLock = 0;

struct Entry {
  std::string Inputs, Code, Error, StandaloneText, UncertainText;
  ir::KernelFault Fault;
};

void members(auto &Stream, ir::Record<Entry> auto &R) {
  auto &[Inputs, Code, Error, StandaloneText, UncertainText, Fault] = R;
  auto &[Message, File, Offset, Line, Column] = Fault;
  Stream(Inputs, Code, Error, StandaloneText, UncertainText, Message, File,
         Offset, Line, Column);
}

} // namespace

std::string KernelStore::findInLog(StringRef Key) const {
  const ScratchFile::Lock Settled(Log, AppendLock);
  for (uint64_t At = 0, End = Log.size(); At + HeaderSize <= End;) {
    const auto Header = expectedToOptional(Log.read({At, HeaderSize}));
    if (!Header)
      break;
    const ScratchFile::Extent Bytes{
        At + HeaderSize,
        support::endian::read64le((*Header)->getBufferStart() + Digest::Size)};
    if (Bytes.Size > End - Bytes.Offset)
      break;
    if ((*Header)->getBuffer().starts_with(Key))
      if (const auto Found = expectedToOptional(Log.read(Bytes)))
        return (*Found)->getBuffer().str();
    At = Bytes.Offset + Bytes.Size;
  }
  return "";
}

std::string KernelStore::compileOrFind(const ir::KernelRequest &Request,
                                       StringRef Key) const {
  if (std::optional<std::string> Found =
          Store ? Store->find(Key) : std::nullopt)
    return std::move(*Found);
  const auto Own = makeIntrusiveRefCnt<RecordingFileSystem>();
  const ir::KernelProgram Made =
      frontend::makeKernelCompiler(Own)->compile(Request);
  const Entry Result{
      Own->inputs(),      Made.Code ? ir::serialize(*Made.Code) : "",
      Made.Error,         Made.StandaloneText,
      Made.UncertainText, Made.Fault};
  std::string Bytes = ir::toBytes(Result);
  if (Store)
    Store->store(Key, Result.Inputs, Bytes);
  return Bytes;
}

ir::KernelProgram KernelStore::compile(const ir::KernelRequest &Request) {
  const auto &[Text, Placeholders, Options, IncludeDirectories, UnknownMacros,
               MoreOptions] = Request;
  ir::RecordWriter Described;
  Described("kernel", Text, Placeholders, Options, IncludeDirectories,
            UnknownMacros, MoreOptions);
  const Digest Key(Described.Out.bytes());

  const ScratchFile::Lock OneMaker(
      Log, support::endian::read32le(Key.bytes().data()) | 1);
  std::string Bytes = findInLog(Key.bytes());
  if (Bytes.empty()) {
    Bytes = compileOrFind(Request, Key.bytes());
    std::string Header =
        Key.bytes().str() + std::string(sizeof(uint64_t), '\0');
    support::endian::write64le(&Header[Digest::Size], Bytes.size());
    const ScratchFile::Lock OneWriter(Log, AppendLock);
    // With no room for it, the next worker compiles the program again.
    consumeError(Log.append(Header + Bytes).takeError());
  }

  std::optional<Entry> Found =
      expectedToOptional(ir::fromBytes<Entry>(Bytes, "program"));
  auto Code = Found && !Found->Code.empty()
                  ? expectedToOptional(ir::deserialize(Found->Code))
                  : std::nullopt;
  if (!Found || (!Code && !Found->Code.empty()))
    return frontend::makeKernelCompiler(&Files)->compile(Request);
  Files.include(Found->Inputs);
  return {Code ? std::move(*Code) : nullptr, std::move(Found->Error),
          std::move(Found->StandaloneText), std::move(Found->UncertainText),
          std::move(Found->Fault)};
}

} // namespace ocltidy::driver
