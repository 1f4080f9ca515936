// The table of core clGet*Info queries. Values and sizes come from <CL/cl.h>.

#include "checks/api/InfoQueries.h"
#include "spec/OpenCL.h"
#include "llvm/ADT/STLExtras.h"
#include <string_view>
#include <type_traits>

namespace ocltidy::api {

/// InfoQuery::Size of \p T. The cl_* integers have one width everywhere, which
/// leaves pointers, handles and size_t to follow the analysed program's target.
/// size_t goes by its spelling, as it may be the same type as cl_ulong here.
template <typename T> static constexpr uint8_t sizeOf(std::string_view Type) {
  // These are typedefs of intptr_t.
  bool IsProperty = Type == "cl_context_properties" ||
                    Type == "cl_device_partition_property" ||
                    Type == "cl_pipe_properties";
  return std::is_pointer_v<T> || Type == "size_t" || IsProperty ? 0 : sizeof(T);
}

// Each macro spells NAME itself: passing it on would expand it to its number.
#define SCALAR(NAME, TYPE)                                                     \
  {FUNCTION, #NAME, NAME, #TYPE, sizeOf<TYPE>(#TYPE), InfoShape::Scalar, 1}
#define ARRAY(NAME, TYPE, MIN)                                                 \
  {FUNCTION, #NAME, NAME, #TYPE, sizeOf<TYPE>(#TYPE), InfoShape::Array, MIN}
#define STRING(NAME) {FUNCTION, #NAME, NAME, "char", 1, InfoShape::String, 0}

static constexpr InfoQuery Queries[] = {
#define FUNCTION "clGetPlatformInfo"
    STRING(CL_PLATFORM_PROFILE),
    STRING(CL_PLATFORM_VERSION),
    STRING(CL_PLATFORM_NAME),
    STRING(CL_PLATFORM_VENDOR),
    STRING(CL_PLATFORM_EXTENSIONS),
    SCALAR(CL_PLATFORM_HOST_TIMER_RESOLUTION, cl_ulong),
    SCALAR(CL_PLATFORM_NUMERIC_VERSION, cl_version),
    ARRAY(CL_PLATFORM_EXTENSIONS_WITH_VERSION, cl_name_version, 0),
#undef FUNCTION

#define FUNCTION "clGetDeviceInfo"
    SCALAR(CL_DEVICE_TYPE, cl_device_type),
    SCALAR(CL_DEVICE_VENDOR_ID, cl_uint),
    SCALAR(CL_DEVICE_MAX_COMPUTE_UNITS, cl_uint),
    SCALAR(CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, cl_uint),
    SCALAR(CL_DEVICE_MAX_WORK_GROUP_SIZE, size_t),
    // Only a CL_DEVICE_TYPE_CUSTOM device may have fewer than three dimensions.
    ARRAY(CL_DEVICE_MAX_WORK_ITEM_SIZES, size_t, 3),
    SCALAR(CL_DEVICE_PREFERRED_VECTOR_WIDTH_CHAR, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_VECTOR_WIDTH_SHORT, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_VECTOR_WIDTH_INT, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_VECTOR_WIDTH_LONG, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_VECTOR_WIDTH_FLOAT, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_VECTOR_WIDTH_DOUBLE, cl_uint),
    SCALAR(CL_DEVICE_MAX_CLOCK_FREQUENCY, cl_uint),
    SCALAR(CL_DEVICE_ADDRESS_BITS, cl_uint),
    SCALAR(CL_DEVICE_MAX_READ_IMAGE_ARGS, cl_uint),
    SCALAR(CL_DEVICE_MAX_WRITE_IMAGE_ARGS, cl_uint),
    SCALAR(CL_DEVICE_MAX_MEM_ALLOC_SIZE, cl_ulong),
    SCALAR(CL_DEVICE_IMAGE2D_MAX_WIDTH, size_t),
    SCALAR(CL_DEVICE_IMAGE2D_MAX_HEIGHT, size_t),
    SCALAR(CL_DEVICE_IMAGE3D_MAX_WIDTH, size_t),
    SCALAR(CL_DEVICE_IMAGE3D_MAX_HEIGHT, size_t),
    SCALAR(CL_DEVICE_IMAGE3D_MAX_DEPTH, size_t),
    SCALAR(CL_DEVICE_IMAGE_SUPPORT, cl_bool),
    SCALAR(CL_DEVICE_MAX_PARAMETER_SIZE, size_t),
    SCALAR(CL_DEVICE_MAX_SAMPLERS, cl_uint),
    SCALAR(CL_DEVICE_MEM_BASE_ADDR_ALIGN, cl_uint),
    SCALAR(CL_DEVICE_MIN_DATA_TYPE_ALIGN_SIZE, cl_uint),
    SCALAR(CL_DEVICE_SINGLE_FP_CONFIG, cl_device_fp_config),
    SCALAR(CL_DEVICE_GLOBAL_MEM_CACHE_TYPE, cl_device_mem_cache_type),
    SCALAR(CL_DEVICE_GLOBAL_MEM_CACHELINE_SIZE, cl_uint),
    SCALAR(CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, cl_ulong),
    SCALAR(CL_DEVICE_GLOBAL_MEM_SIZE, cl_ulong),
    SCALAR(CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE, cl_ulong),
    SCALAR(CL_DEVICE_MAX_CONSTANT_ARGS, cl_uint),
    SCALAR(CL_DEVICE_LOCAL_MEM_TYPE, cl_device_local_mem_type),
    SCALAR(CL_DEVICE_LOCAL_MEM_SIZE, cl_ulong),
    SCALAR(CL_DEVICE_ERROR_CORRECTION_SUPPORT, cl_bool),
    SCALAR(CL_DEVICE_PROFILING_TIMER_RESOLUTION, size_t),
    SCALAR(CL_DEVICE_ENDIAN_LITTLE, cl_bool),
    SCALAR(CL_DEVICE_AVAILABLE, cl_bool),
    SCALAR(CL_DEVICE_COMPILER_AVAILABLE, cl_bool),
    SCALAR(CL_DEVICE_EXECUTION_CAPABILITIES, cl_device_exec_capabilities),
    // Before OpenCL 2.0, this value was named CL_DEVICE_QUEUE_PROPERTIES.
    SCALAR(CL_DEVICE_QUEUE_ON_HOST_PROPERTIES, cl_command_queue_properties),
    STRING(CL_DEVICE_NAME),
    STRING(CL_DEVICE_VENDOR),
    STRING(CL_DRIVER_VERSION),
    STRING(CL_DEVICE_PROFILE),
    STRING(CL_DEVICE_VERSION),
    STRING(CL_DEVICE_EXTENSIONS),
    SCALAR(CL_DEVICE_PLATFORM, cl_platform_id),
    SCALAR(CL_DEVICE_DOUBLE_FP_CONFIG, cl_device_fp_config),
    SCALAR(CL_DEVICE_PREFERRED_VECTOR_WIDTH_HALF, cl_uint),
    SCALAR(CL_DEVICE_HOST_UNIFIED_MEMORY, cl_bool),
    SCALAR(CL_DEVICE_NATIVE_VECTOR_WIDTH_CHAR, cl_uint),
    SCALAR(CL_DEVICE_NATIVE_VECTOR_WIDTH_SHORT, cl_uint),
    SCALAR(CL_DEVICE_NATIVE_VECTOR_WIDTH_INT, cl_uint),
    SCALAR(CL_DEVICE_NATIVE_VECTOR_WIDTH_LONG, cl_uint),
    SCALAR(CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT, cl_uint),
    SCALAR(CL_DEVICE_NATIVE_VECTOR_WIDTH_DOUBLE, cl_uint),
    SCALAR(CL_DEVICE_NATIVE_VECTOR_WIDTH_HALF, cl_uint),
    STRING(CL_DEVICE_OPENCL_C_VERSION),
    SCALAR(CL_DEVICE_LINKER_AVAILABLE, cl_bool),
    STRING(CL_DEVICE_BUILT_IN_KERNELS),
    SCALAR(CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, size_t),
    SCALAR(CL_DEVICE_IMAGE_MAX_ARRAY_SIZE, size_t),
    SCALAR(CL_DEVICE_PARENT_DEVICE, cl_device_id),
    SCALAR(CL_DEVICE_PARTITION_MAX_SUB_DEVICES, cl_uint),
    ARRAY(CL_DEVICE_PARTITION_PROPERTIES, cl_device_partition_property, 1),
    SCALAR(CL_DEVICE_PARTITION_AFFINITY_DOMAIN, cl_device_affinity_domain),
    ARRAY(CL_DEVICE_PARTITION_TYPE, cl_device_partition_property, 0),
    SCALAR(CL_DEVICE_REFERENCE_COUNT, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_INTEROP_USER_SYNC, cl_bool),
    SCALAR(CL_DEVICE_PRINTF_BUFFER_SIZE, size_t),
    SCALAR(CL_DEVICE_IMAGE_PITCH_ALIGNMENT, cl_uint),
    SCALAR(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT, cl_uint),
    SCALAR(CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS, cl_uint),
    SCALAR(CL_DEVICE_MAX_GLOBAL_VARIABLE_SIZE, size_t),
    SCALAR(CL_DEVICE_QUEUE_ON_DEVICE_PROPERTIES, cl_command_queue_properties),
    SCALAR(CL_DEVICE_QUEUE_ON_DEVICE_PREFERRED_SIZE, cl_uint),
    SCALAR(CL_DEVICE_QUEUE_ON_DEVICE_MAX_SIZE, cl_uint),
    SCALAR(CL_DEVICE_MAX_ON_DEVICE_QUEUES, cl_uint),
    SCALAR(CL_DEVICE_MAX_ON_DEVICE_EVENTS, cl_uint),
    SCALAR(CL_DEVICE_SVM_CAPABILITIES, cl_device_svm_capabilities),
    SCALAR(CL_DEVICE_GLOBAL_VARIABLE_PREFERRED_TOTAL_SIZE, size_t),
    SCALAR(CL_DEVICE_MAX_PIPE_ARGS, cl_uint),
    SCALAR(CL_DEVICE_PIPE_MAX_ACTIVE_RESERVATIONS, cl_uint),
    SCALAR(CL_DEVICE_PIPE_MAX_PACKET_SIZE, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_PLATFORM_ATOMIC_ALIGNMENT, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_GLOBAL_ATOMIC_ALIGNMENT, cl_uint),
    SCALAR(CL_DEVICE_PREFERRED_LOCAL_ATOMIC_ALIGNMENT, cl_uint),
    STRING(CL_DEVICE_IL_VERSION),
    SCALAR(CL_DEVICE_MAX_NUM_SUB_GROUPS, cl_uint),
    SCALAR(CL_DEVICE_SUB_GROUP_INDEPENDENT_FORWARD_PROGRESS, cl_bool),
    SCALAR(CL_DEVICE_NUMERIC_VERSION, cl_version),
    ARRAY(CL_DEVICE_EXTENSIONS_WITH_VERSION, cl_name_version, 0),
    ARRAY(CL_DEVICE_ILS_WITH_VERSION, cl_name_version, 0),
    ARRAY(CL_DEVICE_BUILT_IN_KERNELS_WITH_VERSION, cl_name_version, 0),
    SCALAR(CL_DEVICE_ATOMIC_MEMORY_CAPABILITIES, cl_device_atomic_capabilities),
    SCALAR(CL_DEVICE_ATOMIC_FENCE_CAPABILITIES, cl_device_atomic_capabilities),
    SCALAR(CL_DEVICE_NON_UNIFORM_WORK_GROUP_SUPPORT, cl_bool),
    ARRAY(CL_DEVICE_OPENCL_C_ALL_VERSIONS, cl_name_version, 0),
    SCALAR(CL_DEVICE_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t),
    SCALAR(CL_DEVICE_WORK_GROUP_COLLECTIVE_FUNCTIONS_SUPPORT, cl_bool),
    SCALAR(CL_DEVICE_GENERIC_ADDRESS_SPACE_SUPPORT, cl_bool),
    ARRAY(CL_DEVICE_OPENCL_C_FEATURES, cl_name_version, 0),
    SCALAR(CL_DEVICE_DEVICE_ENQUEUE_CAPABILITIES,
           cl_device_device_enqueue_capabilities),
    SCALAR(CL_DEVICE_PIPE_SUPPORT, cl_bool),
    STRING(CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED),
#undef FUNCTION

#define FUNCTION "clGetContextInfo"
    SCALAR(CL_CONTEXT_REFERENCE_COUNT, cl_uint),
    ARRAY(CL_CONTEXT_DEVICES, cl_device_id, 1),
    ARRAY(CL_CONTEXT_PROPERTIES, cl_context_properties, 0),
    SCALAR(CL_CONTEXT_NUM_DEVICES, cl_uint),
#undef FUNCTION

#define FUNCTION "clGetCommandQueueInfo"
    SCALAR(CL_QUEUE_CONTEXT, cl_context),
    SCALAR(CL_QUEUE_DEVICE, cl_device_id),
    SCALAR(CL_QUEUE_REFERENCE_COUNT, cl_uint),
    SCALAR(CL_QUEUE_PROPERTIES, cl_command_queue_properties),
    SCALAR(CL_QUEUE_SIZE, cl_uint),
    SCALAR(CL_QUEUE_DEVICE_DEFAULT, cl_command_queue),
    ARRAY(CL_QUEUE_PROPERTIES_ARRAY, cl_queue_properties, 0),
#undef FUNCTION

#define FUNCTION "clGetMemObjectInfo"
    SCALAR(CL_MEM_TYPE, cl_mem_object_type),
    SCALAR(CL_MEM_FLAGS, cl_mem_flags),
    SCALAR(CL_MEM_SIZE, size_t),
    SCALAR(CL_MEM_HOST_PTR, void *),
    SCALAR(CL_MEM_MAP_COUNT, cl_uint),
    SCALAR(CL_MEM_REFERENCE_COUNT, cl_uint),
    SCALAR(CL_MEM_CONTEXT, cl_context),
    SCALAR(CL_MEM_ASSOCIATED_MEMOBJECT, cl_mem),
    SCALAR(CL_MEM_OFFSET, size_t),
    SCALAR(CL_MEM_USES_SVM_POINTER, cl_bool),
    ARRAY(CL_MEM_PROPERTIES, cl_mem_properties, 0),
#undef FUNCTION

#define FUNCTION "clGetImageInfo"
    SCALAR(CL_IMAGE_FORMAT, cl_image_format),
    SCALAR(CL_IMAGE_ELEMENT_SIZE, size_t),
    SCALAR(CL_IMAGE_ROW_PITCH, size_t),
    SCALAR(CL_IMAGE_SLICE_PITCH, size_t),
    SCALAR(CL_IMAGE_WIDTH, size_t),
    SCALAR(CL_IMAGE_HEIGHT, size_t),
    SCALAR(CL_IMAGE_DEPTH, size_t),
    SCALAR(CL_IMAGE_ARRAY_SIZE, size_t),
    SCALAR(CL_IMAGE_BUFFER, cl_mem),
    SCALAR(CL_IMAGE_NUM_MIP_LEVELS, cl_uint),
    SCALAR(CL_IMAGE_NUM_SAMPLES, cl_uint),
#undef FUNCTION

#define FUNCTION "clGetPipeInfo"
    SCALAR(CL_PIPE_PACKET_SIZE, cl_uint),
    SCALAR(CL_PIPE_MAX_PACKETS, cl_uint),
    ARRAY(CL_PIPE_PROPERTIES, cl_pipe_properties, 0),
#undef FUNCTION

#define FUNCTION "clGetSamplerInfo"
    SCALAR(CL_SAMPLER_REFERENCE_COUNT, cl_uint),
    SCALAR(CL_SAMPLER_CONTEXT, cl_context),
    SCALAR(CL_SAMPLER_NORMALIZED_COORDS, cl_bool),
    SCALAR(CL_SAMPLER_ADDRESSING_MODE, cl_addressing_mode),
    SCALAR(CL_SAMPLER_FILTER_MODE, cl_filter_mode),
    ARRAY(CL_SAMPLER_PROPERTIES, cl_sampler_properties, 0),
#undef FUNCTION

#define FUNCTION "clGetProgramInfo"
    SCALAR(CL_PROGRAM_REFERENCE_COUNT, cl_uint),
    SCALAR(CL_PROGRAM_CONTEXT, cl_context),
    SCALAR(CL_PROGRAM_NUM_DEVICES, cl_uint),
    ARRAY(CL_PROGRAM_DEVICES, cl_device_id, 1),
    STRING(CL_PROGRAM_SOURCE),
    ARRAY(CL_PROGRAM_BINARY_SIZES, size_t, 1),
    ARRAY(CL_PROGRAM_BINARIES, unsigned char *, 1),
    SCALAR(CL_PROGRAM_NUM_KERNELS, size_t),
    STRING(CL_PROGRAM_KERNEL_NAMES),
    STRING(CL_PROGRAM_IL),
    SCALAR(CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT, cl_bool),
    SCALAR(CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT, cl_bool),
#undef FUNCTION

#define FUNCTION "clGetProgramBuildInfo"
    SCALAR(CL_PROGRAM_BUILD_STATUS, cl_build_status),
    STRING(CL_PROGRAM_BUILD_OPTIONS),
    STRING(CL_PROGRAM_BUILD_LOG),
    SCALAR(CL_PROGRAM_BINARY_TYPE, cl_program_binary_type),
    SCALAR(CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE, size_t),
#undef FUNCTION

#define FUNCTION "clGetKernelInfo"
    STRING(CL_KERNEL_FUNCTION_NAME),
    SCALAR(CL_KERNEL_NUM_ARGS, cl_uint),
    SCALAR(CL_KERNEL_REFERENCE_COUNT, cl_uint),
    SCALAR(CL_KERNEL_CONTEXT, cl_context),
    SCALAR(CL_KERNEL_PROGRAM, cl_program),
    STRING(CL_KERNEL_ATTRIBUTES),
#undef FUNCTION

#define FUNCTION "clGetKernelArgInfo"
    SCALAR(CL_KERNEL_ARG_ADDRESS_QUALIFIER, cl_kernel_arg_address_qualifier),
    SCALAR(CL_KERNEL_ARG_ACCESS_QUALIFIER, cl_kernel_arg_access_qualifier),
    STRING(CL_KERNEL_ARG_TYPE_NAME),
    SCALAR(CL_KERNEL_ARG_TYPE_QUALIFIER, cl_kernel_arg_type_qualifier),
    STRING(CL_KERNEL_ARG_NAME),
#undef FUNCTION

#define FUNCTION "clGetKernelWorkGroupInfo"
    SCALAR(CL_KERNEL_WORK_GROUP_SIZE, size_t),
    ARRAY(CL_KERNEL_COMPILE_WORK_GROUP_SIZE, size_t, 3),
    SCALAR(CL_KERNEL_LOCAL_MEM_SIZE, cl_ulong),
    SCALAR(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE, size_t),
    SCALAR(CL_KERNEL_PRIVATE_MEM_SIZE, cl_ulong),
    ARRAY(CL_KERNEL_GLOBAL_WORK_SIZE, size_t, 3),
#undef FUNCTION

#define FUNCTION "clGetKernelSubGroupInfo"
    SCALAR(CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE, size_t),
    SCALAR(CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE, size_t),
    ARRAY(CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT, size_t, 1),
    SCALAR(CL_KERNEL_MAX_NUM_SUB_GROUPS, size_t),
    SCALAR(CL_KERNEL_COMPILE_NUM_SUB_GROUPS, size_t),
#undef FUNCTION

#define FUNCTION "clGetEventInfo"
    SCALAR(CL_EVENT_COMMAND_QUEUE, cl_command_queue),
    SCALAR(CL_EVENT_COMMAND_TYPE, cl_command_type),
    SCALAR(CL_EVENT_REFERENCE_COUNT, cl_uint),
    SCALAR(CL_EVENT_COMMAND_EXECUTION_STATUS, cl_int),
    SCALAR(CL_EVENT_CONTEXT, cl_context),
#undef FUNCTION

#define FUNCTION "clGetEventProfilingInfo"
    SCALAR(CL_PROFILING_COMMAND_QUEUED, cl_ulong),
    SCALAR(CL_PROFILING_COMMAND_SUBMIT, cl_ulong),
    SCALAR(CL_PROFILING_COMMAND_START, cl_ulong),
    SCALAR(CL_PROFILING_COMMAND_END, cl_ulong),
    SCALAR(CL_PROFILING_COMMAND_COMPLETE, cl_ulong),
#undef FUNCTION
};

#undef SCALAR
#undef ARRAY
#undef STRING

const InfoQuery *findInfoQuery(llvm::StringRef Function, uint64_t Value) {
  const InfoQuery *Found = llvm::find_if(Queries, [&](const InfoQuery &Query) {
    return Query.Value == Value && Query.Function == Function;
  });
  return Found == std::end(Queries) ? nullptr : Found;
}

const InfoQuery *findInfoQuery(uint64_t Value) {
  const InfoQuery *Found = llvm::find_if(
      Queries, [&](const InfoQuery &Query) { return Query.Value == Value; });
  return Found == std::end(Queries) ? nullptr : Found;
}

uint32_t firstInfoQuery(llvm::StringRef Function) {
  const InfoQuery *Found = llvm::find_if(Queries, [&](const InfoQuery &Query) {
    return Query.Function == Function;
  });
  return Found == std::end(Queries) ? 0 : Found->Value;
}

} // namespace ocltidy::api
