// Stands in for malloc. One bit marks the start of each block, and the size
// that was asked for lies in a word behind it, so no table has to be locked.

#include "runtime-verify/layer/shadow/Heap.h"

#include "runtime-verify/layer/Call.h"

#include <atomic>
#include <bit>
#include <cerrno>
#include <cstring>
#include <dlfcn.h>
#include <malloc.h>
#include <memory>
#include <sched.h>
#include <sys/mman.h>

namespace ocltidy::verify::heap {
namespace {

using Bits = std::atomic<uint64_t>;

constexpr size_t Granule = 16;
constexpr size_t BytesPerWord = 64 * Granule;
constexpr size_t RegionBytes = size_t{1} << 30;
constexpr size_t WordsPerRegion = RegionBytes / BytesPerWord;
/// How far before a pointer the start of its block is looked for.
constexpr size_t LongestSearch = size_t{16} << 20;
/// Makes it unlikely that other data passes for a size.
constexpr uint64_t Scrambler = 0x9e3779b97f4a7c15;

/// The bits of each region of a 47-bit address space that has had a block.
std::array<std::atomic<Bits *>, (size_t{1} << 47) / RegionBytes> Regions;
/// How many threads are looking at blocks that they do not own.
std::atomic<int> Readers;

// Another model would have the dynamic linker call malloc.
[[gnu::tls_model("initial-exec")]] thread_local bool IsInside = false;

/// The allocator that the program would have had.
struct Allocator {
  decltype(&::malloc) Malloc;
  decltype(&::calloc) Calloc;
  decltype(&::realloc) Realloc;
  decltype(&::free) Free;
  decltype(&::posix_memalign) PosixMemalign;
  decltype(&::aligned_alloc) AlignedAlloc;
  bool IsTracked;
};

template <typename Function> void findNext(Function &Slot, const char *Name) {
  Slot = reinterpret_cast<Function>(dlsym(RTLD_NEXT, Name));
}

[[gnu::cold]] void findAllocator(Allocator &Found) {
  findNext(Found.Calloc, "calloc");
  findNext(Found.Realloc, "realloc");
  findNext(Found.Free, "free");
  findNext(Found.PosixMemalign, "posix_memalign");
  findNext(Found.AlignedAlloc, "aligned_alloc");
  findNext(Found.Malloc, "malloc");
  // A sanitizer's allocator must get the sizes as they are.
  Found.IsTracked = std::getenv("OPENCL_VERIFY_BOARD") &&
                    !dlsym(RTLD_DEFAULT, "__sanitizer_get_ownership");
}

const Allocator &next() {
  // The first call comes before there are threads.
  static constinit Allocator Found{};
  if (!Found.Malloc)
    findAllocator(Found);
  return Found;
}

Bits *wordOf(uintptr_t Address, bool Create = false) {
  if (Address / RegionBytes >= Regions.size())
    return nullptr;
  std::atomic<Bits *> &Slot = Regions[Address / RegionBytes];
  Bits *Region = Slot.load(std::memory_order_acquire);
  if (!Region && Create) {
    void *Fresh =
        mmap(nullptr, WordsPerRegion * sizeof(Bits), PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (Fresh != MAP_FAILED &&
        !Slot.compare_exchange_strong(Region, static_cast<Bits *>(Fresh)))
      munmap(Fresh, WordsPerRegion * sizeof(Bits));
    Region = Slot;
  }
  return Region ? Region + Address % RegionBytes / BytesPerWord : nullptr;
}

uint64_t bitOf(uintptr_t Address) {
  return uint64_t{1} << (Address / Granule % 64);
}

char *trailerOf(uintptr_t Start) {
  return fromWord<char *>(Start) + malloc_usable_size(fromWord<void *>(Start)) -
         sizeof(uint64_t);
}

/// What to ask of the allocator for a block of \p Size.
size_t padded(size_t Size) {
  return next().IsTracked && !IsInside && Size != 0 && Size < PTRDIFF_MAX
             ? Size + sizeof(uint64_t)
             : Size;
}

void *track(void *Start, size_t Size) {
  const uintptr_t Address = toWord(Start);
  if (Bits *Word = Start && padded(Size) != Size && Address % Granule == 0
                       ? wordOf(Address, /*Create=*/true)
                       : nullptr) {
    const uint64_t Trailer = Size ^ Scrambler;
    std::memcpy(trailerOf(Address), &Trailer, sizeof Trailer);
    *Word |= bitOf(Address);
  }
  return Start;
}

void forget(void *Start) {
  const uintptr_t Address = toWord(Start);
  if (Bits *Word = wordOf(Address); Word && (*Word & bitOf(Address))) {
    *Word &= ~bitOf(Address);
    // A reader may have seen the bit.
    while (Readers != 0)
      sched_yield();
  }
}

/// Empty if the program has written over the trailer.
std::optional<Block> blockAt(uintptr_t Start) {
  uint64_t Trailer = 0;
  const char *End = trailerOf(Start);
  std::memcpy(&Trailer, End, sizeof Trailer);
  const Block Found(fromWord<const char *>(Start), Trailer ^ Scrambler);
  return Found.size() <= toWord(End) - Start ? std::optional(Found)
                                             : std::nullopt;
}

struct Reading {
  Reading() { ++Readers; }
  Reading(const Reading &) = delete;
  ~Reading() { --Readers; }
};

} // namespace

InsideOpenCL::InsideOpenCL() : WasInside(std::exchange(IsInside, true)) {}
InsideOpenCL::~InsideOpenCL() { IsInside = WasInside; }

bool isKnown() {
  const bool WasInside = std::exchange(IsInside, false);
  const auto Sample = std::make_unique<char>();
  IsInside = WasInside;
  return find(Sample.get()).has_value();
}

std::optional<Block> find(const void *Pointer) {
  const Reading Held;
  const uintptr_t Address = toWord(Pointer);
  uint64_t Mask = bitOf(Address) * 2 - 1;
  for (uintptr_t Base = Address - Address % BytesPerWord;
       Address - Base < LongestSearch;
       Base -= BytesPerWord, Mask = UINT64_MAX) {
    const Bits *Word = wordOf(Base);
    if (!Word)
      break;
    if (const uint64_t Starts = *Word & Mask) {
      const std::optional<Block> Found =
          blockAt(Base + (std::bit_width(Starts) - 1) * Granule);
      return Found && Address - toWord(Found->data()) < Found->size()
                 ? Found
                 : std::nullopt;
    }
  }
  return std::nullopt;
}

void forEach(const std::function<void(Block)> &Visit) {
  const Reading Held;
  for (size_t Index = 0; Index < Regions.size(); ++Index) {
    const Bits *Region = Regions[Index];
    for (size_t Word = 0; Region && Word < WordsPerRegion; ++Word)
      for (uint64_t Starts = Region[Word]; Starts; Starts &= Starts - 1)
        if (const std::optional<Block> Found =
                blockAt(Index * RegionBytes + Word * BytesPerWord +
                        std::countr_zero(Starts) * Granule))
          Visit(*Found);
  }
}

} // namespace ocltidy::verify::heap

using namespace ocltidy::verify::heap;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

void *malloc(size_t Size) noexcept {
  return IsInside ? next().Malloc(Size)
                  : track(next().Malloc(padded(Size)), Size);
}

void *calloc(size_t Count, size_t Each) noexcept {
  size_t Size = 0;
  return IsInside || __builtin_mul_overflow(Count, Each, &Size)
             ? next().Calloc(Count, Each)
             : track(next().Calloc(1, padded(Size)), Size);
}

void *realloc(void *Old, size_t Size) noexcept {
  forget(Old);
  return track(next().Realloc(Old, padded(Size)), Size);
}

void free(void *Start) noexcept {
  forget(Start);
  next().Free(Start);
}

int posix_memalign(void **Start, size_t Alignment, size_t Size) noexcept {
  if (IsInside)
    return next().PosixMemalign(Start, Alignment, Size);
  const int Error = next().PosixMemalign(Start, Alignment, padded(Size));
  track(Error ? nullptr : *Start, Size);
  return Error;
}

void *aligned_alloc(size_t Alignment, size_t Size) noexcept {
  return track(next().AlignedAlloc(Alignment, padded(Size)), Size);
}

} // extern "C"
// NOLINTEND(readability-identifier-naming)
