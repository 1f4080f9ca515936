#include "checks/api/Constants.h"
#include "spec/OpenCL.h"

namespace ocltidy::api {

static_assert(
    HostNoAccess == CL_MEM_HOST_NO_ACCESS &&
    CopyHostPtr == CL_MEM_COPY_HOST_PTR &&
    MapInvalidate == CL_MAP_WRITE_INVALIDATE_REGION &&
    MisalignedSubBuffer == CL_MISALIGNED_SUB_BUFFER_OFFSET &&
    InvalidKernelName == CL_INVALID_KERNEL_NAME &&
    InvalidWorkGroupSize == CL_INVALID_WORK_GROUP_SIZE &&
    InvalidValue == CL_INVALID_VALUE &&
    ProfilingUnavailable == CL_PROFILING_INFO_NOT_AVAILABLE &&
    CopyOverlap == CL_MEM_COPY_OVERLAP &&
    static_cast<int>(ImageType::TwoD) == CL_MEM_OBJECT_IMAGE2D &&
    static_cast<int>(ImageType::TwoDArray) == CL_MEM_OBJECT_IMAGE2D_ARRAY &&
    static_cast<int>(ImageType::OneDBuffer) == CL_MEM_OBJECT_IMAGE1D_BUFFER &&
    (CoreMemoryFlags | 1 << 6) == 2 * CL_MEM_KERNEL_READ_AND_WRITE - 1 &&
    MemSizeQuery == CL_MEM_SIZE &&
    EventStatusQuery == CL_EVENT_COMMAND_EXECUTION_STATUS &&
    QueueProperties == CL_QUEUE_PROPERTIES &&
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

} // namespace ocltidy::api
