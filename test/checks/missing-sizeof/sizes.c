// RUN: %check %s
// Element counts where the C API wants a size in bytes.

#include "../Inputs/common.h"

cl_mem createFromAllocation(size_t n) {
  float *host = calloc(n, sizeof(float));
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  TRY(err);
  free(host);
  return buf;
}

void createdTooSmall(size_t n, const float *host) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, n, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  TRY(err);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(float), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void createdThroughWrapper(size_t n, const double *host) {
  cl_mem buf = newBuffer(n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'double', which take '8 * n' bytes [opencl-missing-sizeof]
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(double), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void readCount(cl_mem buf, size_t n) {
  int *host = malloc(n * sizeof(int));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'int', which take '4 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: CL_TRUE, 0, n * sizeof({{.*}}), host
  free(host);
}

#define BINS 256
void arrayLength(cl_mem buf) {
  cl_uint histogram[BINS];
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, BINS, histogram, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'BINS' (256) counts elements of 'cl_uint', which take 1024 bytes [opencl-missing-sizeof]
}

void countOfArray(cl_mem buf) {
  float taps[12] = {0};
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof taps / sizeof taps[0], taps, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'sizeof(float[12]) / sizeof(float)' (12) counts elements of 'float', which take 48 bytes [opencl-missing-sizeof]
}

void loopBound(cl_mem buf, float *host, size_t n) {
  for (size_t i = 0; i < n; i++)
    host[i] = 0.5f;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
}

void product(cl_mem buf, size_t width, size_t height) {
  cl_float4 *pixels = malloc(width * height * sizeof *pixels);
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, width * height, pixels, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'width * height' counts elements of 'cl_float4', which take '16 * width * height' bytes [opencl-missing-sizeof]
  free(pixels);
}

void copyCount(size_t n, float *host, cl_mem dst) {
  cl_int err;
  cl_mem src = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof(float), host, &err);
  TRY(err);
  TRY(clEnqueueCopyBuffer(queue, src, dst, 0, 0, n, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  clReleaseMemObject(src);
}

void fillCount(size_t n) {
  cl_int zero = 0;
  cl_mem buf = newBuffer(n * sizeof(cl_int));
  TRY(clEnqueueFillBuffer(queue, buf, &zero, sizeof zero, 0, n, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'cl_int', which take '4 * n' bytes [opencl-missing-sizeof]
  clReleaseMemObject(buf);
}

void mapCount(cl_mem buf, size_t n) {
  cl_int err;
  float *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_WRITE, 0, n, 0, NULL, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  TRY(err);
  for (size_t i = 0; i < n; i++)
    view[i] = 0;
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
}

void rectWidth(cl_mem buf, size_t width, size_t height) {
  float *grid = malloc(width * height * sizeof(float));
  size_t zero[3] = {0, 0, 0}, region[3] = {width, height, 1};
  size_t pitch = width * sizeof(float);
  TRY(clEnqueueReadBufferRect(queue, buf, CL_TRUE, zero, zero, region, pitch, 0, pitch, 0, grid, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region[0]' counts bytes, but 'width' counts elements of 'float', which take '4 * width' bytes [opencl-missing-sizeof]
  free(grid);
}

float *svmAllocation(size_t n) {
  float *shared = clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, n, 0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  if (!shared)
    return NULL;
  for (size_t i = 0; i < n; i++)
    shared[i] = 0;
  return shared;
}

void svmCopy(const int *shared, size_t n) {
  int *host = malloc(n * sizeof(int));
  TRY(clEnqueueSVMMemcpy(queue, CL_TRUE, host, shared, n, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'int', which take '4 * n' bytes [opencl-missing-sizeof]
  free(host);
}

static const char *const Stage =
    "kernel void stage(global float *out, local float *tile) {\n"
    "  tile[get_local_id(0)] = 1;\n"
    "  out[get_global_id(0)] = tile[get_local_id(0)];\n"
    "}\n";

void localCount(cl_mem out, size_t groups) {
  size_t local = 64, global = groups * local;
  cl_kernel k = newKernel(Stage, "stage");
  SET_ARG(k, 0, out);
  TRY(clSetKernelArg(k, 1, local, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'arg_size' counts bytes, but 'local' (64) counts elements of 'float', which take 256 bytes [opencl-missing-sizeof]
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  clReleaseKernel(k);
}

void localBytes(cl_mem out, size_t groups) {
  size_t local = 64, global = groups * local;
  cl_kernel k = newKernel(Stage, "stage");
  SET_ARG(k, 0, out);
  TRY(clSetKernelArg(k, 1, local * sizeof(float), NULL));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  clReleaseKernel(k);
}

struct Series {
  double *values;
  size_t length;
};

void throughFields(cl_mem buf, struct Series *series, size_t n) {
  series->length = n;
  series->values = calloc(n, sizeof(double));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, series->length, series->values, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'double', which take '8 * n' bytes [opencl-missing-sizeof]
}

void bytesWithoutSizeof(cl_mem buf, size_t n) {
  float *host = malloc(n * sizeof(float));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * 4, host, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n << 2, host, 0, NULL, NULL));
  free(host);
}

void allocatedInBytes(cl_mem buf, size_t n) {
  float *host = malloc(n);
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, host, 0, NULL, NULL));
  free(host);
}

void oneByteElements(cl_mem buf, size_t n) {
  cl_uchar *host = calloc(n, sizeof(cl_uchar));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, host, 0, NULL, NULL));
  free(host);
}

void namesAreNoEvidence(cl_mem buf, float *host, size_t count) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, count, host, 0, NULL, NULL));
}

void loopOverBytesDivided(cl_mem buf, float *host, size_t size) {
  for (size_t i = 0; i < size / sizeof(float); i++)
    host[i] = 0;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, size, host, 0, NULL, NULL));
}

void runTimeElementSize(cl_mem buf, size_t n, size_t width) {
  void *host = calloc(n, width);
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * width, host, 0, NULL, NULL));
  free(host);
}

void firstWordsOnPurpose(cl_mem buf) {
  cl_uint record[12];
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 20, record, 0, NULL, NULL));
}
