// Lays out the board, and writes the watches into it.

#include "runtime-verify/trace/Board.h"

#include "runtime-verify/format/Limits.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ocltidy::verify {
namespace {

/// "oclbrd" and a number, which changes with the layout.
constexpr uint64_t BoardVersion = 0x6f636c6272640002;

/// Each visit() lists a type's fields once, for writing and for reading.
template <typename Archive, typename Plain>
  requires std::is_trivially_copyable_v<Plain>
void visit(Archive &A, Plain &Value) {
  A.bytes(&Value, sizeof(Value));
}

template <typename Archive, typename List>
  requires requires(List L) { L.resize(0); }
void visit(Archive &A, List &Items) {
  size_t Size = Items.size();
  visit(A, Size);
  Items.resize(Size);
  for (auto &Item : Items)
    A(Item);
}

template <typename Archive> void visit(Archive &A, SourceSpan &S) {
  A(S.File, S.First, S.Last);
}

template <typename Archive> void visit(Archive &A, Site &S) {
  A(S.Function, S.Stack);
}

template <typename Archive> void visit(Archive &A, OverrunBuffer &B) {
  A(B.Creation, B.Guard);
}

template <typename Archive> void visit(Archive &A, WrongArgument &W) {
  A(W.Parameter, W.ElementSize, W.Given, W.Wanted);
}

template <typename Archive> void visit(Archive &A, Watch &W) {
  A(W.Check, W.About, W.Predicted, W.Misaligned, W.KernelReads, W.Finding,
    W.Mistake, W.Focus, W.Buffers, W.Arguments);
}

struct Writer {
  std::string Bytes;

  void operator()(auto &...Fields) { (visit(*this, Fields), ...); }
  void bytes(const void *From, size_t Size) {
    Bytes.append(static_cast<const char *>(From), Size);
  }
};

struct Reader {
  const char *Next;

  void operator()(auto &...Fields) { (visit(*this, Fields), ...); }
  void bytes(void *To, size_t Size) {
    std::memcpy(To, Next, Size);
    Next += Size;
  }
};

size_t watchesOffset(uint64_t Watches) {
  return sizeof(Board::Header) + Watches * sizeof(Sighting);
}

void *share(int File, size_t Size) {
  return mmap(nullptr, Size, PROT_READ | PROT_WRITE, MAP_SHARED, File, 0);
}

} // namespace

void Remark::offer(std::string_view Evidence, Symptom Basis) {
  Stage Expected = Stage::Empty;
  if (!State.compare_exchange_strong(Expected, Stage::Claimed))
    return;
  Kind = Basis;
  Evidence.copy(Text.data(), Text.size());
  State = Stage::Written;
}

std::string Remark::text() const {
  return {Text.begin(), std::ranges::find(Text, '\0')};
}

Board Board::create(const std::vector<Watch> &Watches, bool Inject,
                    GuardKind Guards) {
  Writer Out;
  std::vector<Watch> Copy = Watches;
  Out(Copy);

  const size_t Offset = watchesOffset(Watches.size());
  const size_t Size = Offset + Out.Bytes.size();
  const int File = memfd_create("opencl-verify", MFD_CLOEXEC);
  void *Memory = MAP_FAILED;
  if (File >= 0 && ftruncate(File, static_cast<off_t>(Size)) == 0)
    Memory = share(File, Size);
  if (Memory == MAP_FAILED)
    throw InputError(std::string("cannot share memory with the program: ") +
                     std::strerror(errno));

  // The rest starts as zeros, and takes no memory until it is used.
  Header &Top = *static_cast<Header *>(Memory);
  Top.Version = BoardVersion;
  Top.Watches = Watches.size();
  Top.WatchBytes = Out.Bytes.size();
  Top.Inject = Inject;
  Top.Guards = Guards;
  Out.Bytes.copy(static_cast<char *>(Memory) + Offset, Out.Bytes.size());
  return {Memory, File};
}

std::optional<Board> Board::open(const char *Path) {
  const int File = ::open(Path, O_RDWR | O_CLOEXEC);
  if (File < 0)
    return std::nullopt;
  struct stat Status{};
  const size_t Size = fstat(File, &Status) == 0 ? Status.st_size : 0;
  void *Memory = Size >= sizeof(Header) ? share(File, Size) : MAP_FAILED;
  close(File);
  if (Memory == MAP_FAILED)
    return std::nullopt;

  Board Found(Memory, -1);
  const Header &Top = Found.header();
  if (Top.Version == BoardVersion &&
      Size == watchesOffset(Top.Watches) + Top.WatchBytes)
    return Found;
  munmap(Memory, Size);
  return std::nullopt;
}

std::string Board::path() const {
  // Unlike an inherited descriptor, this survives a launcher that closes all.
  return "/proc/" + std::to_string(getpid()) + "/fd/" + std::to_string(File);
}

std::vector<Watch> Board::watches() const {
  Reader In{reinterpret_cast<const char *>(Memory) +
            watchesOffset(Memory->Watches)};
  std::vector<Watch> Watches;
  In(Watches);
  return Watches;
}

std::span<Sighting> Board::sightings() const {
  return {reinterpret_cast<Sighting *>(Memory + 1), Memory->Watches};
}

} // namespace ocltidy::verify
