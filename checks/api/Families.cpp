#include "checks/api/Families.h"
#include "spec/OpenCL.h"
#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace ocltidy::api {

#define NAMED(Name) {#Name, Name}
static constexpr Constant MemoryFlags[] = {
    NAMED(CL_MEM_READ_WRITE),      NAMED(CL_MEM_WRITE_ONLY),
    NAMED(CL_MEM_READ_ONLY),       NAMED(CL_MEM_USE_HOST_PTR),
    NAMED(CL_MEM_ALLOC_HOST_PTR),  NAMED(CL_MEM_COPY_HOST_PTR),
    NAMED(CL_MEM_HOST_WRITE_ONLY), NAMED(CL_MEM_HOST_READ_ONLY),
    NAMED(CL_MEM_HOST_NO_ACCESS),  NAMED(CL_MEM_SVM_FINE_GRAIN_BUFFER),
    NAMED(CL_MEM_SVM_ATOMICS),     NAMED(CL_MEM_KERNEL_READ_AND_WRITE)};
static constexpr Constant MapFlags[] = {NAMED(CL_MAP_READ), NAMED(CL_MAP_WRITE),
                                        NAMED(CL_MAP_WRITE_INVALIDATE_REGION)};
static constexpr Constant MigrationFlags[] = {
    NAMED(CL_MIGRATE_MEM_OBJECT_HOST),
    NAMED(CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)};
static constexpr Constant DeviceTypes[] = {
    NAMED(CL_DEVICE_TYPE_DEFAULT), NAMED(CL_DEVICE_TYPE_CPU),
    NAMED(CL_DEVICE_TYPE_GPU),     NAMED(CL_DEVICE_TYPE_ACCELERATOR),
    NAMED(CL_DEVICE_TYPE_CUSTOM),  NAMED(CL_DEVICE_TYPE_ALL)};
static constexpr Constant QueueFlags[] = {
    NAMED(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE),
    NAMED(CL_QUEUE_PROFILING_ENABLE), NAMED(CL_QUEUE_ON_DEVICE),
    NAMED(CL_QUEUE_ON_DEVICE_DEFAULT)};
static constexpr Constant ChannelOrders[] = {
    NAMED(CL_R),         NAMED(CL_A),         NAMED(CL_RG),   NAMED(CL_RA),
    NAMED(CL_RGB),       NAMED(CL_RGBA),      NAMED(CL_BGRA), NAMED(CL_ARGB),
    NAMED(CL_INTENSITY), NAMED(CL_LUMINANCE), NAMED(CL_Rx),   NAMED(CL_RGx),
    NAMED(CL_RGBx),      NAMED(CL_DEPTH),     NAMED(CL_sRGB), NAMED(CL_sRGBx),
    NAMED(CL_sRGBA),     NAMED(CL_sBGRA),     NAMED(CL_ABGR)};
static constexpr Constant ChannelTypes[] = {
    NAMED(CL_SNORM_INT8),       NAMED(CL_SNORM_INT16),
    NAMED(CL_UNORM_INT8),       NAMED(CL_UNORM_INT16),
    NAMED(CL_UNORM_SHORT_565),  NAMED(CL_UNORM_SHORT_555),
    NAMED(CL_UNORM_INT_101010), NAMED(CL_UNORM_INT_101010_2),
    NAMED(CL_SIGNED_INT8),      NAMED(CL_SIGNED_INT16),
    NAMED(CL_SIGNED_INT32),     NAMED(CL_UNSIGNED_INT8),
    NAMED(CL_UNSIGNED_INT16),   NAMED(CL_UNSIGNED_INT32),
    NAMED(CL_HALF_FLOAT),       NAMED(CL_FLOAT)};
static constexpr Constant ImageTypes[] = {
    NAMED(CL_MEM_OBJECT_IMAGE1D),        NAMED(CL_MEM_OBJECT_IMAGE1D_ARRAY),
    NAMED(CL_MEM_OBJECT_IMAGE1D_BUFFER), NAMED(CL_MEM_OBJECT_IMAGE2D),
    NAMED(CL_MEM_OBJECT_IMAGE2D_ARRAY),  NAMED(CL_MEM_OBJECT_IMAGE3D)};
static constexpr Constant AddressingModes[] = {
    NAMED(CL_ADDRESS_NONE), NAMED(CL_ADDRESS_CLAMP_TO_EDGE),
    NAMED(CL_ADDRESS_CLAMP), NAMED(CL_ADDRESS_REPEAT),
    NAMED(CL_ADDRESS_MIRRORED_REPEAT)};
static constexpr Constant FilterModes[] = {NAMED(CL_FILTER_NEAREST),
                                           NAMED(CL_FILTER_LINEAR)};
static constexpr Constant CreateTypes[] = {NAMED(CL_BUFFER_CREATE_TYPE_REGION)};
#undef NAMED

namespace {

struct FamilyUse {
  /// The start of the functions' names.
  StringRef Functions;
  StringRef Parameter;
  Family Takes;
};

} // namespace

// clang-format off
static constexpr FamilyUse Uses[] = {
  {"clCreate", "flags", {"cl_mem_flags", MemoryFlags, CL_INVALID_VALUE}},
  {"clSVMAlloc", "flags", {"cl_mem_flags", MemoryFlags, CL_SUCCESS}},
  {"clEnqueueMap", "map_flags", {"cl_map_flags", MapFlags, CL_INVALID_VALUE}},
  {"clEnqueueSVMMap", "flags", {"cl_map_flags", MapFlags, CL_INVALID_VALUE}},
  {"clEnqueueMigrate", "flags", {"cl_mem_migration_flags", MigrationFlags, CL_INVALID_VALUE}},
  {"cl", "device_type", {"cl_device_type", DeviceTypes, CL_INVALID_DEVICE_TYPE}},
  {"clCreateCommandQueue", "properties", {"cl_command_queue_properties", QueueFlags, CL_INVALID_VALUE}},
  {"cl", "image_channel_order", {"cl_channel_order", ChannelOrders, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR}},
  {"cl", "image_channel_data_type", {"cl_channel_type", ChannelTypes, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR}},
  {"clCreate", "image_type", {"cl_mem_object_type", ImageTypes, CL_INVALID_IMAGE_DESCRIPTOR}},
  {"cl", "addressing_mode", {"cl_addressing_mode", AddressingModes, CL_INVALID_VALUE}},
  {"cl", "filter_mode", {"cl_filter_mode", FilterModes, CL_INVALID_VALUE}},
  {"cl", "buffer_create_type", {"cl_buffer_create_type", CreateTypes, CL_INVALID_VALUE}},
};
// clang-format on

const Family *familyWith(StringRef Name) {
  for (const FamilyUse &Use : Uses)
    if (llvm::any_of(Use.Takes.Members,
                     [&](const Constant &One) { return One.Name == Name; }))
      return &Use.Takes;
  return nullptr;
}

const Family *familyOf(StringRef Function, StringRef Parameter) {
  for (const FamilyUse &Use : Uses)
    if (Use.Parameter == Parameter && Function.starts_with(Use.Functions))
      return &Use.Takes;
  return nullptr;
}

} // namespace ocltidy::api
