// RUN: %check %s
// Sub-buffer regions that are misaligned, outside the parent or misread.

#include "../Inputs/common.h"

cl_mem misaligned(cl_mem parent) {
  cl_buffer_region region = {2 * sizeof(int), 64};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin' is '2 * sizeof(int)' (8), which is no multiple of the base alignment of 128 bytes [opencl-sub-buffer-region]
}

cl_mem misalignedForEveryCount(cl_mem parent, size_t n) {
  cl_buffer_region region = {n * 128 + 32, 64};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin' is '128 * n + 32', which is no multiple of the base alignment of 128 bytes [opencl-sub-buffer-region]
}

void misalignedAfterFirstPass(cl_mem parent, cl_mem *parts) {
  for (size_t i = 0; i < 4; i++) {
    cl_buffer_region region = {i * 100, 100};
    cl_int err;
    parts[i] = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin' is '100 * i' (100), which is no multiple of the base alignment of 128 bytes [opencl-sub-buffer-region]
    TRY(err);
  }
}

// Only the origin needs to be aligned.
cl_mem aligned(cl_mem parent, size_t n) {
  cl_buffer_region region = {n * 128, 100};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}

cl_mem unknownOrigin(cl_mem parent, size_t origin) {
  cl_buffer_region region = {origin, 64};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}

cl_mem roundedToTheDevice(cl_mem parent) {
  cl_uint bits;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof bits, &bits, NULL));
  size_t step = bits / 8;
  cl_buffer_region region = {(100 + step - 1) / step * step, 64};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}

void pastParent(void) {
  cl_mem parent = newBuffer(1024);
  cl_buffer_region region = {.size = 768, .origin = 512};
  cl_int err;
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the region ends at byte 1280, but 'parent' has 1024 bytes [opencl-sub-buffer-region]
  TRY(err);
  clReleaseMemObject(part);
  clReleaseMemObject(parent);
}

void endGivenAsSize(size_t n) {
  cl_mem parent = newBuffer(256 * n);
  cl_buffer_region region;
  region.origin = 128 * n;
  region.size = 256 * n;
  cl_int err;
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the region ends at byte '384 * n', but 'parent' has '256 * n' bytes [opencl-sub-buffer-region]
  TRY(err);
  clReleaseMemObject(part);
  clReleaseMemObject(parent);
}

void secondHalf(size_t n) {
  cl_mem parent = newBuffer(256 * n);
  cl_buffer_region region = {128 * n, 128 * n};
  cl_int err;
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
  TRY(err);
  clReleaseMemObject(part);
  clReleaseMemObject(parent);
}

cl_mem ownStructInAnotherOrder(cl_mem parent) {
  struct { size_t size, origin; } region = {.size = 256, .origin = 128};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'struct (unnamed)' has 'size' before 'origin', but OpenCL reads the origin first [opencl-sub-buffer-region]
}

cl_mem ownStructInOrder(cl_mem parent) {
  struct { size_t origin, size; } region = {.size = 256, .origin = 128};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}

cl_mem arrayAsRegion(cl_mem parent) {
  size_t region[2] = {128, 100};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, region, NULL);
}

static cl_mem slice(cl_mem parent, size_t origin, size_t size) {
  cl_buffer_region region = {origin, size};
  cl_int err;
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
  TRY(err);
  return part;
}

cl_mem throughWrapper(cl_mem parent) {
  return slice(parent, 64, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin' is 'region.origin' (64), which is no multiple of the base alignment of 128 bytes [opencl-sub-buffer-region]
}

cl_mem indexAsOrigin(cl_mem parent, float *mirror, size_t first) {
  mirror[first] = 0;
  return slice(parent, first, 16 * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin' counts bytes, but 'first' counts elements of 'float', which take '4 * first' bytes [opencl-byte-offset]
}

void transferPastSubBuffer(cl_mem parent, void *host) {
  cl_mem part = slice(parent, 128, 64);
  TRY(clEnqueueReadBuffer(queue, part, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'part' has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(part);
}
