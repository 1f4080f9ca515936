// RUN: %check %s
// Calls that are too deep to follow change what their bodies change.

#include "../Inputs/common.h"

static cl_mem grown, kept;

static void growAtTheBottom(int depth) {
  if (depth > 0) {
    growAtTheBottom(depth - 1);
    return;
  }
  clReleaseMemObject(grown);
  grown = newBuffer(128);
}

void recursionReplacesOneOfTwo(const void *host) {
  grown = newBuffer(64);
  kept = newBuffer(64);
  growAtTheBottom(100);
  TRY(clEnqueueWriteBuffer(queue, grown, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, kept, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'kept' has only 64 bytes [opencl-buffer-size-mismatch]
}

static void finishAtTheBottom(int depth) {
  if (depth > 0)
    finishAtTheBottom(depth - 1);
  else
    TRY(clFinish(queue));
}

static int sumTo(int n) { return n > 0 ? n + sumTo(n - 1) : 0; }

int recursionWaits(cl_mem buf) {
  int host;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, NULL, NULL));
  finishAtTheBottom(100);
  return host;
}

int recursionOnlyComputes(cl_mem buf) {
  int host;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  int sum = sumTo(100);
  return host + sum;
}
