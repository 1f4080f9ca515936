// The type that the specification gives each name of the clGet*Info calls.

#ifndef OPENCL_TIDY_CHECKS_API_INFOQUERIES_H
#define OPENCL_TIDY_CHECKS_API_INFOQUERIES_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace ocltidy::api {

enum class InfoShape : uint8_t { Scalar, Array, String };

struct InfoQuery {
  /// "clGetDeviceInfo"
  llvm::StringLiteral Function;
  /// "CL_DEVICE_MAX_WORK_ITEM_SIZES"
  llvm::StringLiteral Name;
  uint32_t Value;
  /// Of the result, or of one element of it: "size_t".
  llvm::StringLiteral Type;
  /// Of Type, in bytes; 0 for a type that is as wide as the host's pointers.
  uint8_t Size;
  InfoShape Shape;
  /// The least number of elements that every device returns; 1 for a scalar,
  /// and 0 where the specification promises none.
  uint8_t MinCount;
};

/// Null for a name that \p Function does not have in core OpenCL.
const InfoQuery *findInfoQuery(llvm::StringRef Function, uint64_t Value);

/// The same for whichever function has it.
const InfoQuery *findInfoQuery(uint64_t Value);

/// The value of one name that \p Function has.
uint32_t firstInfoQuery(llvm::StringRef Function);

} // namespace ocltidy::api

#endif
