// RUN: %check %s
// A sizeof that measures something other than the data.

#include "../Inputs/common.h"

void ofPointer(cl_mem buf, size_t n) {
  float *host = calloc(n, sizeof(float));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(host), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(host)', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
  free(host);
}

void ofPointerTimesCount(cl_mem buf, const short *host, size_t n) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(host), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(host)', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
}

// The total is right on a 64-bit host, but the expression is wrong in itself.
void ofPointerByLuck(cl_mem buf, const double *host, size_t n) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(double *), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(double *)', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
}

cl_mem ofHandleByLuck(double *host, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof(cl_mem), host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(cl_mem)', the 8 bytes of a handle, for the size of its data [opencl-wrong-sizeof]
  TRY(err);
  return buf;
}

void ofArrayParameter(cl_mem buf, const float matrix[16]) {
#pragma clang diagnostic ignored "-Wsizeof-array-argument"
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(matrix), matrix, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(matrix)', the 8 bytes of an array parameter, which is a pointer, for the size of its data [opencl-wrong-sizeof]
}

void ofArray(cl_mem buf, const float (*other)[16]) {
  float matrix[16] = {0};
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(matrix), matrix, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(*other), other, 0, NULL, NULL));
}

void dataThatArePointers(cl_mem buf, void **table, size_t n) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(void *), table, 0, NULL, NULL));
}

void handleAsArgument(cl_kernel k, cl_mem buf) {
  TRY(clSetKernelArg(k, 0, sizeof(cl_mem), &buf));
  TRY(clSetKernelArg(k, 1, sizeof(buf), &buf));
}

void ofTheCount(cl_mem buf, int n) {
  double *host = calloc(n, sizeof(double));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(n), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'sizeof(n)', the 4 bytes of the count itself, not of 'n' elements of 'double' [opencl-wrong-sizeof]
  free(host);
}

void ofTheProduct(cl_mem buf, size_t n) {
  float *host = calloc(n, sizeof(float));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(n * sizeof(float)), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'sizeof(n * sizeof(float))', the 8 bytes of that number, not its value [opencl-wrong-sizeof]
  free(host);
}

void countIsTheData(cl_mem buf, int n) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(n), &n, 0, NULL, NULL));
}

void narrowerType(cl_mem buf, size_t n) {
  double *host = malloc(n * sizeof(double));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(float), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(float)' (4 bytes) for each 'double', which takes 8 [opencl-wrong-sizeof]
  free(host);
}

void widerType(cl_mem buf, size_t n) {
  cl_short *host = malloc(n * sizeof(cl_short));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(cl_int), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(cl_int)' (4 bytes) for each 'cl_short', which takes 2 [opencl-wrong-sizeof]
  free(host);
}

void createdWithNarrowerType(const double *host, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(float), NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(float)' (4 bytes) for each 'double', which takes 8 [opencl-wrong-sizeof]
  TRY(err);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(double), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void typeOfTheSameSize(cl_mem buf, size_t n) {
  float *host = malloc(n * sizeof(float));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(cl_uint), host, 0, NULL, NULL));
  free(host);
}

void scalarsOfVectors(cl_mem buf, size_t n) {
  cl_float4 *host = malloc(n * sizeof(cl_float4));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 4 * n * sizeof(float), host, 0, NULL, NULL));
  free(host);
}

void vectorsOfScalars(cl_mem buf, size_t n) {
  float *host = malloc(2 * n * sizeof(float));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(cl_float2), host, 0, NULL, NULL));
  free(host);
}

void typedDataInRawBytes(cl_mem buf, size_t n) {
  unsigned char *raw = malloc(n * sizeof(double));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(double), raw, 0, NULL, NULL));
  free(raw);
}

void twice(cl_mem buf, size_t n) {
  size_t size = n * sizeof(float);
  float *host = malloc(size);
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, size * sizeof(float), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'n * sizeof(float) * sizeof(float)', which multiplies by a size twice [opencl-wrong-sizeof]
  free(host);
}

void twiceOnArray(cl_mem buf) {
  int table[32] = {0};
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(table) * sizeof(int), table, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'sizeof(int[32]) * sizeof(int)' (512), which multiplies by a size twice [opencl-wrong-sizeof]
}

void dividedThenMultiplied(cl_mem buf) {
  int table[32] = {0};
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof(table) / sizeof(table[0]) * sizeof(int), table, 0, NULL, NULL));
}

void rowsOfRows(cl_mem buf) {
  float grid[8][16] = {{0}};
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 8 * sizeof(grid[0]), grid, 0, NULL, NULL));
}

struct Batch {
  cl_uint *ids;
  size_t count;
};

void ofPointerField(cl_mem buf, const struct Batch *batch) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, batch->count * sizeof(batch->ids), batch->ids, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(batch->ids)', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
}

void ofPointerToRecord(cl_mem buf, const cl_float16 *transform) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof transform, transform, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(transform)', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
}

static void put(cl_mem buf, const void *data, size_t size) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, size, data, 0, NULL, NULL));
}

void throughWrapper(cl_mem buf, const float *host, size_t n) {
  put(buf, host, n * sizeof(host));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(host)', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
}

void svmOfPointer(float *shared, const float *host, size_t n) {
  TRY(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, host, n * sizeof(host), 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(host)', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
}

void mapWithNarrowerType(cl_mem buf, size_t n) {
  cl_int err;
  double *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_WRITE, 0, n * sizeof(float), 0, NULL, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(float)' (4 bytes) for each 'double', which takes 8 [opencl-wrong-sizeof]
  TRY(err);
  for (size_t i = 0; i < n; i++)
    view[i] = 0;
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
}
