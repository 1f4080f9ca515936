#include "runtime-verify/layer/guards/Fence.h"

#include "runtime-verify/layer/Call.h"

#include <cassert>
#include <sched.h>
#include <sys/mman.h>
#include <unistd.h>

namespace ocltidy::verify {

/// That of the widest type, which a kernel may cast any buffer to.
static constexpr size_t DataAlignment = 128;
static constexpr size_t SmallestGuard = size_t{1} << 16;

/// Each takes three of the 65,530 mappings that Linux allows by default.
static std::array<std::atomic<Fence *>, 8192> Standing;
static std::atomic<size_t> StandingCount, Handlers;

static size_t pageSize() { return static_cast<size_t>(getpagesize()); }
static size_t roundUp(size_t Size, size_t Unit) {
  return (Size + Unit - 1) / Unit * Unit;
}
static size_t guardBefore(size_t Size) {
  return roundUp(std::max(Size, SmallestGuard), pageSize());
}

static void protect(std::span<char> Pages, int Access) {
  mprotect(Pages.data(), Pages.size(), Access);
}

static bool holds(std::span<char> Range, const char *Address) {
  return toWord(Address) - toWord(Range.data()) < Range.size();
}

size_t Fence::roomFor(size_t Size, size_t Reach) {
  return guardBefore(Size) + roundUp(Size, pageSize()) +
         roundUp(std::max(Reach, SmallestGuard), pageSize()) + pageSize();
}

// Threads that ask at once must all find a slot.
bool Fence::isAffordable() { return StandingCount < Standing.size() / 2; }

Fence::Fence(std::span<char> Room, size_t Size) {
  char *const First =
      fromWord<char *>(roundUp(toWord(Room.data()), pageSize()));
  char *const Inner = First + guardBefore(Size), *const After =
                                                     Inner +
                                                     roundUp(Size, pageSize());
  char *const Last = First + Room.size() - pageSize();
  assert(After < Last && "the room is not what roomFor asks");
  Data = {After - roundUp(Size, DataAlignment), Size};
  Sides[0].Pages = {First, Inner};
  Sides[0].Slack = {Inner, Data.data()};
  Sides[1].Slack = {Data.data() + Size, After};
  Sides[1].Pages = {After, Last};
  protect(innerPages(), PROT_READ | PROT_WRITE);
  for (Side &One : Sides) {
    std::ranges::fill(One.Slack, GuardByte);
    protect(One.Pages, PROT_NONE);
  }
  ++StandingCount;
  for (std::atomic<Fence *> &Slot : Standing)
    if (Fence *Free = nullptr;
        !Slot && Slot.compare_exchange_strong(Free, this))
      break;
}

Fence::~Fence() {
  protect({Sides[0].Pages.data(), std::to_address(Sides[1].Pages.end())},
          PROT_READ | PROT_WRITE);
  *std::find(Standing.begin(), Standing.end(), this) = nullptr;
  --StandingCount;
  while (Handlers != 0)
    sched_yield();
}

std::span<char> Fence::innerPages() const {
  return {Sides[0].Slack.data(), Sides[1].Pages.data()};
}

bool Fence::absorb(const char *Address, bool Reads, bool Writes) {
  ++Handlers;
  const bool Found = std::ranges::any_of(Standing, [&](Fence *One) {
    return One && One->absorbOwn(Address, Reads, Writes);
  });
  --Handlers;
  return Found;
}

bool Fence::absorbOwn(const char *Address, bool Reads, bool Writes) {
  if (holds(innerPages(), Address)) {
    Watch Watching = Watch::On;
    FirstAccess.compare_exchange_strong(
        Watching, Reads && holds(Data, Address) ? Watch::SawRead : Watch::Off);
    protect(innerPages(), PROT_READ | PROT_WRITE);
    return true;
  }
  for (Side &One : Sides) {
    if (!holds(One.Pages, Address))
      continue;
    const char *None = nullptr;
    One.Touched.compare_exchange_strong(None, Address);
    if (None = nullptr; Writes)
      One.Written.compare_exchange_strong(None, Address);
    protect(One.Pages, One.Written ? PROT_READ | PROT_WRITE : PROT_READ);
    return true;
  }
  return false;
}

Stray Fence::inspect(Side &One, bool IsAfter) {
  const Stray InSlack = Stray::in(One.Slack, One.Slack.data() - Data.data());
  if (InSlack.Access)
    std::ranges::fill(One.Slack, GuardByte);
  const char *Touched = One.Touched.exchange(nullptr),
             *Written = One.Written.exchange(nullptr);
  if (!Touched)
    return InSlack;
  protect(One.Pages, PROT_NONE);
  const Stray InPages{Written ? Stray::Write : Stray::Read,
                      (Written ? Written : Touched) - Data.data()};
  return InSlack.Access && (IsAfter || !Written) ? InSlack : InPages;
}

Strays Fence::inspect() {
  // Nothing has touched the data's pages, and this must not.
  if (FirstAccess == Watch::On)
    return {};
  return {inspect(Sides[0], false), inspect(Sides[1], true)};
}

void Fence::watchFirstAccess() {
  FirstAccess = Watch::On;
  protect(innerPages(), PROT_NONE);
}

bool Fence::wasFirstAccessARead() {
  const Watch Seen = FirstAccess.exchange(Watch::Off);
  if (Seen == Watch::On)
    protect(innerPages(), PROT_READ | PROT_WRITE);
  return Seen == Watch::SawRead;
}

} // namespace ocltidy::verify
