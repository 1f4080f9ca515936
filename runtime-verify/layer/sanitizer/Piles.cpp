#include "runtime-verify/layer/sanitizer/Piles.h"

#include "runtime-verify/layer/Report.h"
#include "runtime-verify/layer/shadow/Heap.h"

#include <cstring>
#include <fstream>
#include <link.h>
#include <sys/auxv.h>

namespace ocltidy::verify {

static constexpr unsigned MostSearches = 64;
/// Beyond this, memory holds data and no handles.
static constexpr size_t LongestRoot = size_t{1} << 20;

/// This thread's stack from here on, and the main thread's.
static std::vector<heap::Block> findStacks() {
  const Word Here = toWord(__builtin_frame_address(0)),
             Main = getauxval(AT_RANDOM);
  std::vector<heap::Block> Found;
  std::ifstream Maps("/proc/self/maps");
  Word Begin = 0, End = 0;
  char Dash = 0;
  for (std::string Rest;
       std::getline(Maps >> std::hex >> Begin >> Dash >> End, Rest);)
    if (Here - Begin < End - Begin)
      Found.emplace_back(fromWord<const char *>(Here), End - Here);
    else if (Main - Begin < End - Begin)
      Found.emplace_back(fromWord<const char *>(Begin), End - Begin);
  return Found;
}

/// Takes out of \p Handles those that the program's memory holds.
static void removeReachable(std::vector<Word> &Handles) {
  std::vector<bool> IsReached(Handles.size());
  std::function<void(heap::Block)> Scan = [&](heap::Block Root) {
    for (size_t At = -toWord(Root.data()) % sizeof(Word);
         At + sizeof(Word) <= Root.size(); At += sizeof(Word)) {
      Word Value = 0;
      std::memcpy(&Value, &Root[At], sizeof Value);
      if (Value >= Handles.front() && Value <= Handles.back())
        if (const auto Found = std::ranges::lower_bound(Handles, Value);
            *Found == Value)
          IsReached[Found - Handles.begin()] = true;
    }
  };
  std::ranges::for_each(findStacks(), Scan);
  heap::forEach([&](heap::Block One) {
    Scan(One.first(std::min(One.size(), LongestRoot)));
  });
  dl_iterate_phdr(
      [](dl_phdr_info *File, size_t, void *Data) {
        for (const auto &Segment : std::span(File->dlpi_phdr, File->dlpi_phnum))
          if (Segment.p_type == PT_LOAD && (Segment.p_flags & PF_W))
            (*static_cast<decltype(Scan) *>(Data))(
                {fromWord<const char *>(File->dlpi_addr + Segment.p_vaddr),
                 std::min<size_t>(Segment.p_memsz,
                                  *File->dlpi_name ? LongestRoot : SIZE_MAX)});
        return 0;
      },
      &Scan);
  std::vector<Word> Left;
  for (size_t I = 0; I < Handles.size(); ++I)
    if (!IsReached[I])
      Left.push_back(Handles[I]);
  Handles = std::move(Left);
}

void Piles::search(Pile &From, const Object &Newest) {
  From.NextSearch *= 8;
  // Another thread may have its own on its stack.
  std::vector<Word> Handles;
  for (const auto &[Handle, Maker] : From.Held)
    if (Maker == std::this_thread::get_id() && Handle != Newest.Handle)
      Handles.push_back(Handle);
  if (Handles.size() < 2 || Searches++ >= MostSearches || !heap::isKnown())
    return;
  const size_t Earlier = Handles.size();
  removeReachable(Handles);
  if (Handles.size() < 2)
    return;
  From.Lost = {Handles.begin(), Handles.end()};
  From.Reported =
      Report("object-lifetime", Symptom::State, *Newest.Made,
             "the %ss that '%s' makes here pile up: of the first %zu, the "
             "program has lost the handles of %zu without releasing them",
             Newest.noun(), Newest.Made->Callee->Name.data(), Earlier,
             Handles.size())
          .mild()
          .publish();
  From.Counted = 1;
}

static void count(JournalEntry *Entry, int64_t &Counted, size_t Now) {
  if (Entry)
    Entry->Count += static_cast<int64_t>(Now) -
                    std::exchange(Counted, static_cast<int64_t>(Now));
}

/// Keeps the numbers for the findings that foretell a leak.
static void forEachLeak(const Object &Of, auto Visit) {
  for (const Hit &H : Of.Made->Hits)
    if (H.Of->Plan.About == Watch::Topic::Leak && H.Is == Hit::Role::Mistake)
      Visit(H.Of->Seen);
}

void Piles::noteMade(const Object &Made) {
  forEachLeak(Made, [](Sighting &Seen) { ++Seen.Made, ++Seen.Held; });
  Pile &From = ByPlace[Made.Made];
  From.Held[Made.Handle] = std::this_thread::get_id();
  if (!From.Reported && From.Held.size() == From.NextSearch)
    search(From, Made);
  count(From.Reported, From.Counted, From.Held.size());
}

void Piles::noteReleased(const Object &Gone) {
  Pile &From = ByPlace[Gone.Made];
  if (!From.Held.erase(Gone.Handle))
    return;
  forEachLeak(Gone, [](Sighting &Seen) { --Seen.Held; });
  // The program has kept the handle where the search does not look.
  const bool WasKept = From.Lost.contains(Gone.Handle);
  count(From.Reported, From.Counted, WasKept ? 0 : From.Held.size());
  if (WasKept)
    From = {.Held = std::move(From.Held), .NextSearch = 0};
}

} // namespace ocltidy::verify
