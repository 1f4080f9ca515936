// Memory that opencl-verify shares with the layer in the traced program. It
// carries the watches in, and what was seen out, so a crash loses nothing.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_BOARD_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_BOARD_H

#include "runtime-verify/format/Watch.h"
#include "runtime-verify/trace/Journal.h"

#include <array>
#include <atomic>
#include <span>

namespace ocltidy::verify {

/// Names the file of the board in the program's environment.
constexpr const char *BoardVariable = "OPENCL_VERIFY_BOARD";

/// A line of evidence. The first thread or process to offer one is heard.
class Remark {
public:
  void offer(std::string_view Evidence, Symptom Basis = {});
  bool made() const { return State == Stage::Written; }
  std::string text() const;
  Symptom basis() const { return Kind; }

private:
  enum class Stage : uint8_t { Empty, Claimed, Written };

  std::atomic<Stage> State;
  Symptom Kind;
  std::array<char, 510> Text;
};

/// What the layer has seen of one finding.
struct Sighting {
  /// How often the call that holds the mistake was made.
  std::atomic<uint64_t> Calls;
  /// Such calls that have not returned, and those of the focus.
  std::atomic<int32_t> InMistake;
  std::atomic<int32_t> InFocus;
  /// Padded buffers that a kernel has used since their guards were read.
  std::atomic<int32_t> UnreadGuards;
  /// The objects that the call made, and those of them that are still held.
  std::atomic<uint64_t> Made;
  std::atomic<uint64_t> Held;
  /// The same function was called from code without line numbers.
  std::atomic<bool> Unlocated;
  /// The call was made to fail.
  Remark Injection;
  Remark Confirmation;
  /// What the sanitizer sees wrong with a call; the driver's refusal goes
  /// first.
  Remark Objection;
  Remark Doubt;
  Remark Reassurance;
};

enum class GuardKind : uint8_t { Automatic, Bytes, None };

class Board {
public:
  /// For opencl-verify. Throws InputError.
  static Board create(const std::vector<Watch> &Watches, bool Inject,
                      GuardKind Guards);
  /// For the layer. Empty if \p Path is no board of this version.
  static std::optional<Board> open(const char *Path);

  /// Where other processes find a board that this one created.
  std::string path() const;
  std::vector<Watch> watches() const;
  std::span<Sighting> sightings() const;
  Journal &journal() const { return Memory->Reports; }

  struct Header {
    uint64_t Version;
    uint64_t Watches;
    uint64_t WatchBytes;
    bool Inject;
    GuardKind Guards;
    std::atomic<bool> SawCall;
    std::atomic<bool> SawContext;
    /// A loader has taken the library as a layer.
    std::atomic<bool> WasLayer;
    std::atomic<bool> Injected;
    Journal Reports;
  };
  Header &header() const { return *Memory; }

private:
  Board(void *Memory, int File)
      : Memory(static_cast<Header *>(Memory)), File(File) {}

  /// Followed by the sightings, then the watches. Never unmapped: a program
  /// may call OpenCL until its last moment.
  Header *Memory;
  int File;
};

} // namespace ocltidy::verify

#endif
