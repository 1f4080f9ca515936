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
/// A kernel goes below the start of its memory.
struct AccessBelowStart {};
/// One image is passed for reading and for writing.
struct AliasedImage {};
/// A query's destination does not have the query's type.
struct MismatchedQuery {};
/// A wait list does not list exactly the events that exist.
struct MismatchedWaitList {};

using Mistake =
    std::variant<WrongNumber, SwappedRegion, MismatchedArgument, UnsetArguments,
                 MisnamedKernel, MismatchedLayout, NarrowRange,
                 MismatchedDimensions, AccessBelowStart, AliasedImage,
                 MismatchedQuery, MismatchedWaitList, const trace::Hazard *,
                 const status::LostStatus *>;

} // namespace ocltidy::rules

#endif
