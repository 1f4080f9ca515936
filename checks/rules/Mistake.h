// What is wrong, as data. Later stages read this in place of the message.

#ifndef OPENCL_TIDY_CHECKS_RULES_MISTAKE_H
#define OPENCL_TIDY_CHECKS_RULES_MISTAKE_H

#include "checks/status/Statuses.h"
#include "checks/trace/Trace.h"
#include <variant>

namespace ocltidy::rules {

/// A call is given the wrong number.
struct WrongNumber {
  const trace::Event *Call = nullptr;
  api::Role Is = api::Role::None;
  /// Null where the program does not tell what was meant.
  symbolic::Quantity Right;
  /// Which number, where the role is an origin, a region or a range.
  unsigned Item = 0;
  /// The wrong number is an offset that points inside an element.
  bool SplitsElement = false;
  /// The driver has to refuse it, whatever the memory's size.
  bool IsRefused = false;
};
/// A sub-buffer's origin and size have changed places.
struct SwappedRegion {};
/// An argument is not what the kernel declares, or has no parameter.
struct MismatchedArgument {
  /// Set where only the size is wrong.
  symbolic::Quantity RightSize;
};
struct UnsetArguments {};
struct MisnamedKernel {
  llvm::StringRef Nearest;
};
/// The host lays out an argument's records otherwise than the kernel.
struct MismatchedLayout {};
/// A launch's arrays do not hold size_t.
struct NarrowRange {};
/// A launch has other dimensions than its kernel uses.
struct MismatchedDimensions {};
/// A query's destination does not have the query's type.
struct MismatchedQuery {};
/// A wait list does not list exactly the events that exist.
struct MismatchedWaitList {};
/// A handle, a pointer or a constant that the call refuses.
struct RefusedValue {
  /// As the C function names it.
  llvm::StringRef Parameter;
  int64_t Value = 0;
};
/// The driver reads entry Item of an array, which the program does not set.
struct UnsetItem {
  api::Role Is = api::Role::None;
  unsigned Item = 0;
};
struct MalformedProperties {};
struct OverlappingCopy {};
/// A launch's work-group is not the one that its kernel requires.
struct IgnoredGroupSize {};
/// An image's kind is not that of its parameter.
struct MismatchedImage {};
/// An image is read or written as another class of number than it holds.
struct MismatchedChannels {
  const trace::Event *Image = nullptr;
  int64_t RightType = 0;
};
/// The host has another scalar type for the memory that SetArg passes.
struct MismatchedElement {
  const trace::Event *SetArg = nullptr;
  /// The host gives the data, as opposed to getting it.
  bool Uploads = false;
};
/// A program's text or options do not build.
struct BrokenProgram {
  enum FaultKind : uint8_t { Source, Options, Unterminated, Dead, Cut };
  FaultKind Fault = Source;
  /// For Cut: the characters that are left.
  int64_t Length = 0;
};
/// A call comes before what it needs.
struct Premature {
  enum Need : uint8_t { Build, KernelRelease, Profiling, Completion, Flush };
  Need Lacks = Build;
};
/// The object of Odd belongs to another context than the rest of the call.
struct ForeignContext {
  const trace::Event *Odd = nullptr;
};
/// Nothing makes the call wait for First.
struct UnorderedCommands {
  const trace::Event *First = nullptr;
};
struct UnwrittenBuffer {
  const trace::Event *Creation = nullptr;
};
/// One that no replay can show.
struct Unreplayable {
  llvm::StringRef Reason;
};

using Mistake =
    std::variant<WrongNumber, SwappedRegion, MismatchedArgument, UnsetArguments,
                 MisnamedKernel, MismatchedLayout, NarrowRange,
                 MismatchedDimensions, MismatchedQuery, MismatchedWaitList,
                 RefusedValue, UnsetItem, MalformedProperties, OverlappingCopy,
                 IgnoredGroupSize, MismatchedImage, MismatchedChannels,
                 MismatchedElement, BrokenProgram, Premature, ForeignContext,
                 UnorderedCommands, UnwrittenBuffer, Unreplayable,
                 const trace::Hazard *, const status::LostStatus *>;

} // namespace ocltidy::rules

#endif
