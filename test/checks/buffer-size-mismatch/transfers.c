// RUN: %check %s
// Transfers that pass the end of a device buffer or of host memory.

#include "../Inputs/common.h"

void writePastDevice(const void *host) {
  cl_mem buf = newBuffer(1024);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 1025, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 1025 bytes, but 'buf' has only 1024 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void upToTheLastByte(const void *host) {
  cl_mem buf = newBuffer(1024);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 1024, host, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1000, 24, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void offsetPlusWholeSize(size_t n, cl_mem dst) {
  cl_mem src = newBuffer((n + 1) * sizeof(int));
  TRY(clEnqueueCopyBuffer(queue, src, dst, sizeof(int), 0, (n + 1) * sizeof(int), 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 'n * sizeof(int) + 2 * sizeof(int)', but 'src' has only 'n * sizeof(int) + sizeof(int)' bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(src);
}

void offsetPlusTheRest(size_t n, cl_mem dst) {
  cl_mem src = newBuffer((n + 1) * sizeof(int));
  TRY(clEnqueueCopyBuffer(queue, src, dst, sizeof(int), 0, n * sizeof(int), 0, NULL, NULL));
  clReleaseMemObject(src);
}

void smallerDestination(size_t n) {
  cl_mem src = newBuffer(2 * n * sizeof(float));
  cl_mem dst = newBuffer(n * sizeof(float));
  TRY(clEnqueueCopyBuffer(queue, src, dst, 0, 0, 2 * n * sizeof(float), 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is '2 * n * sizeof(float)' bytes, but 'dst' has only 'n * sizeof(float)' bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(dst);
  clReleaseMemObject(src);
}

void unrelatedSymbols(size_t capacity, size_t n, const float *host) {
  cl_mem buf = newBuffer(capacity * sizeof(float));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(float), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void pastHostArray(cl_mem buf) {
  float host[100];
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 128 * sizeof(float), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 512 bytes, but 'host' has only 400 bytes [opencl-buffer-size-mismatch]
}

void pastHostScalar(cl_mem buf) {
  cl_int total;
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 2 * sizeof(cl_int), &total, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 8 bytes, but 'total' has only 4 bytes [opencl-buffer-size-mismatch]
}

void pastHostAllocation(cl_mem buf, size_t n) {
  float *host = malloc(n * sizeof(float));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(float), host + 1, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'n * sizeof(float)' bytes, but 'host' has only 'n * sizeof(float) - 4' bytes from there [opencl-buffer-size-mismatch]
  free(host);
}

void grownAllocation(cl_mem buf, size_t n) {
  float *host = malloc(n * sizeof(float));
  host = realloc(host, 2 * n * sizeof(float));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 2 * n * sizeof(float), host, 0, NULL, NULL));
  free(host);
}

cl_mem creationPastHost(void) {
  int host[10] = {0};
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16 * sizeof(int), host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 64 bytes, but 'host' has only 40 bytes [opencl-buffer-size-mismatch]
  TRY(err);
  return buf;
}

void wholeMatrixFromFirstElement(cl_mem buf) {
  float grid[4][4];
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 16 * sizeof(float), &grid[0][0], 0, NULL, NULL));
}

void partialRead(size_t n, float *host) {
  cl_mem buf = newBuffer((n + 63) / 64 * 64 * sizeof(float));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(float), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void fillPastEnd(size_t n) {
  float zero = 0;
  cl_mem buf = newBuffer(n * sizeof(float));
  TRY(clEnqueueFillBuffer(queue, buf, &zero, sizeof zero, 4 * sizeof(float), n * sizeof(float), 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 'n * sizeof(float) + 4 * sizeof(float)', but 'buf' has only 'n * sizeof(float)' bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void mapPastEnd(void) {
  cl_mem buf = newBuffer(4096);
  cl_int err;
  void *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_READ, 2048, 4096, 0, NULL, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 6144, but 'buf' has only 4096 bytes [opencl-buffer-size-mismatch]
  TRY(err);
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void rectPastEnd(void *host) {
  cl_mem buf = newBuffer(64 * 16);
  size_t zero[3] = {0, 0, 0}, origin[3] = {0, 9, 0}, region[3] = {64, 8, 1};
  TRY(clEnqueueReadBufferRect(queue, buf, CL_TRUE, origin, zero, region, 64, 0, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region' takes the transfer to byte 1088, but 'buf' has only 1024 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

// The last row takes only the region's width, not a whole pitch.
void rectWithShortLastRow(void *host) {
  cl_mem buf = newBuffer(64 * 7 + 16);
  size_t zero[3] = {0, 0, 0}, region[3] = {16, 8, 1};
  TRY(clEnqueueReadBufferRect(queue, buf, CL_TRUE, zero, zero, region, 64, 0, 0, 0, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void imagePastHost(void) {
  cl_float4 host[8 * 7];
  cl_mem image = newImage(8, 8);
  size_t zero[3] = {0, 0, 0}, region[3] = {8, 8, 1};
  TRY(clEnqueueReadImage(queue, image, CL_TRUE, zero, region, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region' takes the transfer to byte 1024, but 'host' has only 896 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(image);
}

void regionPastImage(size_t width, size_t height, void *host) {
  cl_mem image = newImage(width, height);
  size_t origin[3] = {1, 0, 0}, region[3] = {width, height, 1};
  TRY(clEnqueueReadImage(queue, image, CL_TRUE, origin, region, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region' reaches pixel 'width + 1' in dimension 0, but 'image' has only 'width' [opencl-buffer-size-mismatch]
  clReleaseMemObject(image);
}

void svmPastEnd(size_t n, const float *host) {
  float *shared = clSVMAlloc(context, CL_MEM_READ_WRITE, n * sizeof(float), 0);
  if (!shared)
    return;
  TRY(clEnqueueSVMMemcpy(queue, CL_TRUE, shared, host, (n + 1) * sizeof(float), 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'n * sizeof(float) + sizeof(float)' bytes, but 'shared' has only 'n * sizeof(float)' bytes [opencl-buffer-size-mismatch]
  clSVMFree(context, shared);
}

void oneChunkTooMany(size_t chunks, const void *host) {
  cl_mem buf = newBuffer(chunks * 256);
  for (size_t i = 0; i <= chunks; i++) {
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, i * 256, 256, host, 0, NULL, NULL));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte '256 * chunks + 256', but 'buf' has only '256 * chunks' bytes [opencl-buffer-size-mismatch]
  }
  clReleaseMemObject(buf);
}

void everyChunk(size_t chunks, const void *host) {
  cl_mem buf = newBuffer(chunks * 256);
  for (size_t i = 0; i < chunks; i++)
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, i * 256, 256, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void shortLastChunk(const void *host) {
  cl_mem buf = newBuffer(1000);
  for (size_t at = 0; at < 1000; at += 256)
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, at, 1000 - at < 256 ? 1000 - at : 256, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void oneFeasiblePath(int argc, char **argv, const void *host) {
  size_t size = argc > 1 ? (size_t)atoi(argv[1]) : 2048;
  cl_mem buf = newBuffer(1024);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, size, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 2048 bytes, but 'buf' has only 1024 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void branchesThatAgree(int large, const void *host) {
  cl_mem buf = newBuffer(large ? 4096 : 64);
  size_t size = 64;
  if (large)
    size = 4096;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, size, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void refusedBeforehand(int large, const void *host) {
  size_t size = large ? 4096 : 64;
  if (size > 64)
    return;
  cl_mem buf = newBuffer(64);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, size, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void mayBeReplaced(cl_mem *buf);
void afterUnknownCall(const void *host) {
  cl_mem buf = newBuffer(64);
  mayBeReplaced(&buf);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 4096, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

struct Store {
  cl_mem data;
  size_t size;
};

static void openStore(struct Store *store, size_t size) {
  store->size = size;
  store->data = newBuffer(size);
}

void throughFields(size_t size, void *host) {
  struct Store store;
  openStore(&store, size);
  TRY(clEnqueueReadBuffer(queue, store.data, CL_TRUE, 16, store.size, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 'size + 16', but 'store->data' has only 'size' bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(store.data);
}

static void put(cl_mem buf, size_t size, const void *data) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, size, data, 0, NULL, NULL));
}

void throughWrapper(const void *host) {
  cl_mem buf = newBuffer(64);
  put(buf, 128, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'buf' has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void throughFunctionPointer(const void *host) {
  __typeof__(clEnqueueWriteBuffer) *write = clEnqueueWriteBuffer;
  cl_mem buf = newBuffer(64);
  TRY(write(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'buf' has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}
