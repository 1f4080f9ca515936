// RUN: %check %s
// Destinations and sizes that do not fit the type of the queried name.

#include "../Inputs/common.h"

size_t uintIntoUninitialisedSizeT(void) {
  size_t units;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_MAX_COMPUTE_UNITS' yields 'cl_uint' of 4 bytes, so the other 4 bytes of 'units' keep their old contents [opencl-info-size]
  return units;
}

size_t rightSizeIntoUninitialisedSizeT(void) {
  size_t units;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof(cl_uint), &units, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_MAX_COMPUTE_UNITS' yields 'cl_uint' of 4 bytes, so the other 4 bytes of 'units' keep their old contents [opencl-info-size]
  return units;
}

cl_uint sizeTIntoUint(void) {
  cl_uint items;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof items, &items, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_MAX_WORK_GROUP_SIZE' yields 'size_t' of 8 bytes, but 'param_value_size' leaves room for only 4 bytes [opencl-info-size]
  return items;
}

int sizeLargerThanDestination(void) {
  int size;
  TRY(clGetDeviceInfo(device, CL_DEVICE_LOCAL_MEM_SIZE, sizeof(cl_ulong), &size, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'param_value_size' is 8 bytes, but 'size' has only 4 [opencl-info-size]
  return size;
}

_Bool clBoolIntoBool(void) {
  _Bool images;
  TRY(clGetDeviceInfo(device, CL_DEVICE_IMAGE_SUPPORT, sizeof images, &images, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_IMAGE_SUPPORT' yields 'cl_bool' of 4 bytes, but 'param_value_size' leaves room for only 1 byte [opencl-info-size]
  return images;
}

cl_ulong matchingTypes(cl_mem buf, cl_event event) {
  cl_uint units;
  int signedUnits;
  size_t size;
  cl_ulong start;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof signedUnits, &signedUnits, NULL));
  TRY(clGetMemObjectInfo(buf, CL_MEM_SIZE, sizeof size, &size, NULL));
  TRY(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
  return units + signedUnits + size + start;
}

cl_device_id handle(void) {
  cl_device_id owner;
  TRY(clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &owner, NULL));
  return owner;
}

size_t arrayIntoScalar(void) {
  size_t items;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof items, &items, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_MAX_WORK_ITEM_SIZES' yields an array of 'size_t' of 8 bytes, but 'param_value_size' leaves room for only 8 bytes [opencl-info-size]
  return items;
}

size_t arrayTooShort(cl_kernel k) {
  size_t items[2];
  TRY(clGetKernelWorkGroupInfo(k, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE, sizeof items, items, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_KERNEL_COMPILE_WORK_GROUP_SIZE' yields an array of 'size_t' of 8 bytes, but 'param_value_size' leaves room for only 16 bytes [opencl-info-size]
  return items[0];
}

size_t arrayLongerThanNeeded(void) {
  size_t items[8];
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sizeof items, items, NULL));
  return items[0];
}

cl_device_id listOfOne(void) {
  cl_device_id only;
  TRY(clGetContextInfo(context, CL_CONTEXT_DEVICES, sizeof only, &only, NULL));
  return only;
}

void stringSizeLargerThanArray(cl_platform_id platform) {
  char name[64];
  TRY(clGetPlatformInfo(platform, CL_PLATFORM_NAME, 256, name, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'param_value_size' is 256 bytes, but 'name' has only 64 [opencl-info-size]
  puts(name);
}

void sizeAskedFirst(cl_program program) {
  size_t size;
  TRY(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size));
  char *log = malloc(size + 1);
  TRY(clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL));
  puts(log);
  free(log);
}

cl_uint timeIntoUint(cl_event event) {
  cl_uint end;
  TRY(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_PROFILING_COMMAND_END' yields 'cl_ulong' of 8 bytes, but 'param_value_size' leaves room for only 4 bytes [opencl-info-size]
  return end;
}

cl_uint kernelCountIsSizeT(cl_program program) {
  cl_uint kernels;
  TRY(clGetProgramInfo(program, CL_PROGRAM_NUM_KERNELS, sizeof kernels, &kernels, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_PROGRAM_NUM_KERNELS' yields 'size_t' of 8 bytes, but 'param_value_size' leaves room for only 4 bytes [opencl-info-size]
  return kernels;
}

struct Picture {
  int width;
};

void intoField(cl_mem image, struct Picture *picture) {
  TRY(clGetImageInfo(image, CL_IMAGE_WIDTH, sizeof picture->width, &picture->width, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_IMAGE_WIDTH' yields 'size_t' of 8 bytes, but 'param_value_size' leaves room for only 4 bytes [opencl-info-size]
}

static void ask(cl_device_info name, size_t size, void *value) {
  TRY(clGetDeviceInfo(device, name, size, value, NULL));
}

cl_uint throughWrapper(void) {
  cl_uint size;
  ask(CL_DEVICE_GLOBAL_MEM_SIZE, sizeof size, &size);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_GLOBAL_MEM_SIZE' yields 'cl_ulong' of 8 bytes, but 'param_value_size' leaves room for only 4 bytes [opencl-info-size]
  return size;
}

size_t unknownAndVendorNames(cl_device_info name) {
  size_t first, second;
  ask(name, sizeof first, &first);
  ask(0x4003, sizeof second, &second);
  return first + second;
}
