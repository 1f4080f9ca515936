// What the sanitizer has found, in memory that it shares with opencl-verify.
// Nothing here allocates, so a crashing process can still write its entry.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_JOURNAL_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_JOURNAL_H

#include "runtime-verify/format/Verdict.h"

#include <algorithm>
#include <atomic>
#include <span>

namespace ocltidy::verify {

/// The program can scribble on the journal, so a terminator is not relied on.
template <size_t Capacity> struct FixedText : std::array<char, Capacity> {
  std::string_view view() const {
    return {this->begin(), std::ranges::find(*this, '\0')};
  }
  void assign(std::string_view Text) {
    (*this)[Text.copy(this->data(), Capacity - 1)] = '\0';
  }
};

/// Any thread of any process may add an item.
template <typename T, size_t Capacity> struct SharedList {
  std::atomic<uint64_t> Claimed;
  std::array<T, Capacity> Slots;

  /// Null when it is full.
  T *claim() {
    const uint64_t Index = Claimed++;
    return Index < Capacity ? &Slots[Index] : nullptr;
  }
  std::span<T> items() {
    return {Slots.data(), std::min<size_t>(Claimed, Capacity)};
  }
  bool hasOverflowed() const { return Claimed > Capacity; }
};

/// A stack, in a form that outlives its process.
struct JournalStack {
  struct Frame {
    /// A position in Journal::Modules.
    uint64_t Module;
    uint64_t Address;
  };

  /// The OpenCL function in which it ends, if any.
  FixedText<48> Called;
  /// Innermost first, up to an Address of 0.
  std::array<Frame, 24> Frames;
};

struct JournalNote {
  JournalStack At;
  FixedText<200> Message;
};

struct JournalText {
  FixedText<40> Check;
  FixedText<400> Message;
  Symptom Basis;
  /// Not 0 for a leak, and for undefined use that drivers commonly allow.
  uint8_t IsMild;
  JournalStack At;
  /// Tells apart several mistakes of one call.
  uint64_t Detail;
  /// Up to an empty Message.
  std::array<JournalNote, 10> Notes;
};

struct JournalEntry {
  /// The same for repetitions; 0 until Text is complete.
  std::atomic<uint64_t> Key;
  /// It goes down again for what turns out to be meant.
  std::atomic<int64_t> Count;
  /// With which the driver then refused the call.
  std::atomic<int32_t> Status;
  /// A finding of the analyzer stands for it.
  std::atomic<bool> IsPredicted;
  JournalText Text;
};

struct Journal {
  SharedList<FixedText<4096>, 4096> Modules;
  SharedList<JournalEntry, 8192> Entries;
};

} // namespace ocltidy::verify

#endif
