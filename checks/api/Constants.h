// The constants of the specification that the checks interpret.

#ifndef OPENCL_TIDY_CHECKS_API_CONSTANTS_H
#define OPENCL_TIDY_CHECKS_API_CONSTANTS_H

#include "llvm/ADT/StringRef.h"
#include <cstdint>

namespace ocltidy::api {

/// cl_mem_flags
enum MemoryFlag : uint64_t {
  ReadWrite = 1 << 0,
  WriteOnly = 1 << 1,
  ReadOnly = 1 << 2,
  UseHostPtr = 1 << 3,
  AllocHostPtr = 1 << 4,
  CopyHostPtr = 1 << 5,
  HostWriteOnly = 1 << 7,
  HostReadOnly = 1 << 8,
  HostNoAccess = 1 << 9,
};

/// The bits that the core specification defines, up to
/// CL_MEM_KERNEL_READ_AND_WRITE. A vendor's may give host_ptr another meaning.
inline constexpr uint64_t CoreMemoryFlags = 0x1fbf;

/// cl_mem_object_type
enum class ImageType : uint16_t {
  Unknown = 0,
  TwoD = 0x10f1,
  ThreeD,
  TwoDArray,
  OneD,
  OneDArray,
  OneDBuffer,
};

/// cl_map_flags
enum MapFlag : uint64_t { MapRead = 1, MapWrite = 2, MapInvalidate = 4 };

enum ErrorCode : int8_t {
  OutOfResources = -5,
  ProfilingUnavailable = -7,
  CopyOverlap = -8,
  MisalignedSubBuffer = -13,
  /// The codes for invalid arguments start here, and count down.
  InvalidValue = -30,
  InvalidKernelName = -46,
  InvalidWorkGroupSize = -54,
};

llvm::StringRef flagName(MemoryFlag Flag);

inline constexpr int64_t MemSizeQuery = 0x1102, ImageWidthQuery = 0x1114,
                         ImageHeightQuery = 0x1115;
inline constexpr int64_t MemFlagsQuery = 0x1101, ArgumentCountQuery = 0x1191;
inline constexpr int64_t QueueProperties = 0x1093, EventStatusQuery = 0x11d3;
inline constexpr int64_t OutOfOrderQueue = 1;

} // namespace ocltidy::api

#endif
