// RUN: %check %s
// A function with no body may change what it can reach, and nothing else.

#include "../Inputs/common.h"

void grow(cl_mem *buf);
void report(const char *text);
void watch(size_t *size);
void tick(void);

void handleIsReplaced(const void *host) {
  cl_mem buf = newBuffer(64);
  grow(&buf);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void handleIsOutOfReach(const void *host) {
  cl_mem buf = newBuffer(64);
  report("writing");
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'buf' has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

cl_mem exported;

void exportedGlobalIsReplaced(const void *host) {
  exported = newBuffer(64);
  tick();
  TRY(clEnqueueWriteBuffer(queue, exported, CL_TRUE, 0, 128, host, 0, NULL, NULL));
}

void libraryLeavesTheGlobal(const void *host) {
  exported = newBuffer(64);
  puts("writing");
  TRY(clEnqueueWriteBuffer(queue, exported, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'exported' has only 64 bytes [opencl-buffer-size-mismatch]
}

void addressStaysEscaped(cl_mem buf) {
  char host[64];
  size_t size;
  watch(&size);
  size = 128;
  tick();
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, size, host, 0, NULL, NULL));
}

void nothingRunsAfterTheStore(cl_mem buf) {
  char host[64];
  size_t size;
  watch(&size);
  tick();
  size = 128;
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, size, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
}

void addressEscapesTooLate(cl_mem buf) {
  char host[64];
  size_t size = 128;
  tick();
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, size, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
  watch(&size);
}

void drain(cl_command_queue pending);

int calleeWaits(cl_mem buf) {
  int host;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, NULL, NULL));
  drain(queue);
  return host;
}

int libraryDoesNotWait(cl_mem buf) {
  int host;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  puts("reading");
  return host;
}
