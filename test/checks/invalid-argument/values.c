// RUN: %check %s
// Numbers, pointers, lists and constants that the specification refuses.

#include "../Inputs/common.h"

cl_mem emptyBuffer(cl_int *err) {
  return clCreateBuffer(context, CL_MEM_READ_WRITE, 0, NULL, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 0, but must be at least 1 (CL_INVALID_BUFFER_SIZE) [opencl-invalid-argument]
}

void dimensions(cl_kernel k) {
  size_t global[2] = {8, 8}, local[2] = {8, 0};
  TRY(clEnqueueNDRangeKernel(queue, k, 0, NULL, global, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'work_dim' is 0, but must be 1, 2 or 3 (CL_INVALID_WORK_DIMENSION) [opencl-invalid-argument]
}

void emptyGroup(cl_kernel k) {
  size_t global[2] = {8, 8}, local[2] = {8, 0};
  TRY(clEnqueueNDRangeKernel(queue, k, 2, NULL, global, local, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'local_work_size[1]' is 0, but must be at least 1 (CL_INVALID_WORK_GROUP_SIZE) [opencl-invalid-argument]
}

void unusedSide(cl_kernel k) {
  size_t global[3] = {8, 0, 0};
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, global, NULL, 0, NULL, NULL));
}

void flatRegion(cl_mem image, void *pixels) {
  size_t origin[3] = {0, 0, 0}, region[3] = {8, 8, 0};
  TRY(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, pixels, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region[2]' is 0, but must be at least 1 (CL_INVALID_VALUE) [opencl-invalid-argument]
}

void shortOrigin(cl_mem image, void *pixels) {
  size_t origin[2] = {0, 0}, region[3] = {8, 8, 1};
  TRY(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, pixels, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin' has 2 numbers, but the call reads 3 (CL_INVALID_VALUE) [opencl-invalid-argument]
}

void neverSet(void) {
  cl_command_queue own;
  TRY(clFinish(own));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'command_queue' is never set (CL_INVALID_COMMAND_QUEUE) [opencl-invalid-argument]
}

void nullPointer(cl_mem buffer) {
  float *result = NULL;
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 16, result, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'ptr' is null (CL_INVALID_VALUE) [opencl-invalid-argument]
}

void setByOtherCode(void (*fill)(cl_command_queue *)) {
  cl_command_queue own;
  fill(&own);
  TRY(clFinish(own));
}

void countPastArray(cl_platform_id platform) {
  cl_device_id devices[2];
  TRY(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 4, devices, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_entries' is 4, but 'devices' has room for only 2 [opencl-invalid-argument]
}

void allIntoOne(void) {
  cl_uint count;
  cl_platform_id platform;
  TRY(clGetPlatformIDs(0, NULL, &count));
  TRY(clGetPlatformIDs(count, &platform, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_entries' is 'count', which depends on the machine, but 'platforms' has room for only 1 [opencl-invalid-argument]
}

void clampedCount(void) {
  cl_uint count;
  cl_platform_id platform;
  TRY(clGetPlatformIDs(0, NULL, &count));
  if (count == 1)
    TRY(clGetPlatformIDs(count, &platform, NULL));
}

cl_command_queue noEnd(cl_int *err) {
  cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE};
  return clCreateCommandQueueWithProperties(context, device, list, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'properties' does not end with a 0 in the place of a name (CL_INVALID_VALUE) [opencl-invalid-argument]
}

cl_command_queue bareFlag(cl_int *err) {
  cl_queue_properties list[] = {CL_QUEUE_PROFILING_ENABLE, 0};
  return clCreateCommandQueueWithProperties(context, device, list, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'properties' holds a flag where the name of a property belongs (CL_INVALID_VALUE) [opencl-invalid-argument]
}

cl_command_queue properList(cl_int *err) {
  cl_queue_properties list[] = {CL_QUEUE_PROPERTIES, CL_QUEUE_PROFILING_ENABLE, 0};
  return clCreateCommandQueueWithProperties(context, device, list, err);
}

void oddPattern(cl_mem buffer) {
  float colour[3] = {1, 2, 3};
  TRY(clEnqueueFillBuffer(queue, buffer, colour, sizeof colour, 0, 120, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the pattern has 12 bytes, but must have a power of two up to 128 (CL_INVALID_VALUE) [opencl-invalid-argument]
}

void *otherFamily(cl_mem buffer, cl_int *err) {
  return clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MEM_READ_ONLY, 0, 16, 0, NULL, NULL, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'map_flags' takes a 'cl_map_flags', but CL_MEM_READ_ONLY is none, and there means CL_MAP_WRITE_INVALIDATE_REGION [opencl-invalid-argument]
}

void otherQuery(char name[64]) {
  TRY(clGetDeviceInfo(device, CL_PLATFORM_NAME, 64, name, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_PLATFORM_NAME is a query of 'clGetPlatformInfo', not of 'clGetDeviceInfo' (CL_INVALID_VALUE) [opencl-invalid-argument]
}
