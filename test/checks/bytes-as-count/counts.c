// RUN: %check %s
// Bytes where work-items, pixels, rows or entries are wanted.

#include "../Inputs/common.h"

static const char *const Source =
    "kernel void floats(global float *p) { p[get_global_id(0)] = 0; }\n"
    "kernel void bytes(global uchar *p) { p[get_global_id(0)] = 0; }\n";

void globalSize(size_t n) {
  size_t size = n * sizeof(float);
  cl_mem buf = newBuffer(size);
  cl_kernel k = newKernel(Source, "floats");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &size, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'global_work_size[0]' counts work-items, but 'n * sizeof(float)' is a size in bytes [opencl-bytes-as-count]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void globalSizeDivided(size_t n) {
  size_t size = n * sizeof(float), global = size / sizeof(float);
  cl_mem buf = newBuffer(size);
  cl_kernel k = newKernel(Source, "floats");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void oneItemPerByte(size_t n) {
  size_t size = n * sizeof(float);
  cl_mem buf = newBuffer(size);
  cl_kernel k = newKernel(Source, "bytes");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &size, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void unknownKernelMayWorkOnBytes(cl_kernel k, size_t n) {
  size_t size = n * sizeof(float);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &size, NULL, 0, NULL, NULL));
}

void globalOffset(size_t half) {
  size_t offset = half * sizeof(float);
  cl_mem buf = newBuffer(2 * half * sizeof(float));
  cl_kernel k = newKernel(Source, "floats");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, &offset, &half, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'global_work_offset[0]' counts work-items, but 'half * sizeof(float)' is a size in bytes [opencl-bytes-as-count]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void imageRegion(size_t width, size_t height, void *host) {
  cl_mem image = newImage(width, height);
  size_t zero[3] = {0, 0, 0}, region[3] = {width * sizeof(cl_float4), height, 1};
  TRY(clEnqueueReadImage(queue, image, CL_TRUE, zero, region, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region[0]' counts pixels, but 'width * sizeof(cl_float4)' is a size in bytes [opencl-bytes-as-count]
  clReleaseMemObject(image);
}

void imageOrigin(size_t x, cl_float4 *line) {
  cl_mem image = newImage(64, 64);
  size_t origin[3] = {x * sizeof(cl_float4), 0, 0}, region[3] = {1, 1, 1};
  TRY(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, &line[x], 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin[0]' counts pixels, but 'x * sizeof(cl_float4)' is a size in bytes [opencl-bytes-as-count]
  clReleaseMemObject(image);
}

cl_mem imageWidth(size_t width, size_t height) {
  float *host = calloc(width * height, sizeof(float));
  cl_image_format format = {CL_R, CL_FLOAT};
  cl_int err;
  cl_mem image = clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, width * sizeof(float), height, 0, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'image_width' counts pixels, but 'width * sizeof(float)' is a size in bytes [opencl-bytes-as-count]
  TRY(err);
  free(host);
  return image;
}

cl_mem imageOfRawBytes(size_t width, size_t height, float *host) {
  cl_image_format format = {CL_R, CL_UNSIGNED_INT8};
  cl_int err;
  cl_mem image = clCreateImage2D(context, CL_MEM_COPY_HOST_PTR, &format, width * sizeof(float), height, 0, host, &err);
  TRY(err);
  return image;
}

void rectRows(size_t width, size_t height, float *host) {
  cl_mem buf = newBuffer(width * height * sizeof(float));
  size_t zero[3] = {0, 0, 0}, region[3] = {width * sizeof(float), height * sizeof(float), 1};
  TRY(clEnqueueReadBufferRect(queue, buf, CL_TRUE, zero, zero, region, 0, 0, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region[1]' counts rows, but 'height * sizeof(float)' is a size in bytes [opencl-bytes-as-count]
  clReleaseMemObject(buf);
}

void rectWidthCountsBytes(size_t width, size_t height, float *host) {
  cl_mem buf = newBuffer(width * height * sizeof(float));
  size_t zero[3] = {0, 0, 0}, region[3] = {width * sizeof(float), height, 1};
  TRY(clEnqueueReadBufferRect(queue, buf, CL_TRUE, zero, zero, region, 0, 0, 0, 0, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void platformEntries(void) {
  cl_platform_id platforms[4];
  TRY(clGetPlatformIDs(sizeof platforms, platforms, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_entries' counts entries, but 'sizeof(cl_platform_id[4])' (32) is a size in bytes [opencl-bytes-as-count]
}

void deviceEntries(cl_platform_id platform, cl_uint n) {
  cl_device_id *devices = malloc(n * sizeof *devices);
  TRY(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, n * sizeof *devices, devices, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_entries' counts entries, but 'n * sizeof(cl_device_id)' is a size in bytes [opencl-bytes-as-count]
  free(devices);
}

void entriesDivided(void) {
  cl_platform_id platforms[4];
  TRY(clGetPlatformIDs(sizeof platforms / sizeof *platforms, platforms, NULL));
}
