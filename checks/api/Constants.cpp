#include "checks/api/Constants.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

namespace ocltidy::api {

static_assert(
    HostNoAccess == CL_MEM_HOST_NO_ACCESS &&
    CopyHostPtr == CL_MEM_COPY_HOST_PTR &&
    MapInvalidate == CL_MAP_WRITE_INVALIDATE_REGION &&
    MisalignedSubBuffer == CL_MISALIGNED_SUB_BUFFER_OFFSET &&
    InvalidKernelName == CL_INVALID_KERNEL_NAME &&
    InvalidWorkGroupSize == CL_INVALID_WORK_GROUP_SIZE &&
    InvalidValue == CL_INVALID_VALUE && CopyOverlap == CL_MEM_COPY_OVERLAP &&
    static_cast<int>(ImageType::TwoD) == CL_MEM_OBJECT_IMAGE2D &&
    static_cast<int>(ImageType::TwoDArray) == CL_MEM_OBJECT_IMAGE2D_ARRAY &&
    static_cast<int>(ImageType::OneDBuffer) == CL_MEM_OBJECT_IMAGE1D_BUFFER &&
    (CoreMemoryFlags | 1 << 6) == 2 * CL_MEM_KERNEL_READ_AND_WRITE - 1 &&
    MemSizeQuery == CL_MEM_SIZE && QueueProperties == CL_QUEUE_PROPERTIES &&
    OutOfOrderQueue == CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);

llvm::StringRef flagName(MemoryFlag Flag) {
  switch (Flag) {
  case ReadWrite:
    return "CL_MEM_READ_WRITE";
  case WriteOnly:
    return "CL_MEM_WRITE_ONLY";
  case ReadOnly:
    return "CL_MEM_READ_ONLY";
  case UseHostPtr:
    return "CL_MEM_USE_HOST_PTR";
  case AllocHostPtr:
    return "CL_MEM_ALLOC_HOST_PTR";
  case CopyHostPtr:
    return "CL_MEM_COPY_HOST_PTR";
  case HostWriteOnly:
    return "CL_MEM_HOST_WRITE_ONLY";
  case HostReadOnly:
    return "CL_MEM_HOST_READ_ONLY";
  case HostNoAccess:
    return "CL_MEM_HOST_NO_ACCESS";
  }
  return {};
}

static unsigned channelCount(int64_t Order) {
  switch (Order) {
  case CL_R:
  case CL_A:
  case CL_INTENSITY:
  case CL_LUMINANCE:
  case CL_DEPTH:
    return 1;
  case CL_RG:
  case CL_RA:
    return 2;
  case CL_RGBA:
  case CL_BGRA:
  case CL_ARGB:
  case CL_ABGR:
  case CL_sRGBA:
  case CL_sBGRA:
    return 4;
  default:
    return 0;
  }
}

unsigned pixelSize(int64_t ChannelOrder, int64_t ChannelType) {
  switch (ChannelType) {
  case CL_SNORM_INT8:
  case CL_UNORM_INT8:
  case CL_SIGNED_INT8:
  case CL_UNSIGNED_INT8:
    return channelCount(ChannelOrder);
  case CL_SNORM_INT16:
  case CL_UNORM_INT16:
  case CL_SIGNED_INT16:
  case CL_UNSIGNED_INT16:
  case CL_HALF_FLOAT:
    return 2 * channelCount(ChannelOrder);
  case CL_SIGNED_INT32:
  case CL_UNSIGNED_INT32:
  case CL_FLOAT:
    return 4 * channelCount(ChannelOrder);
  default:
    return 0;
  }
}

} // namespace ocltidy::api
