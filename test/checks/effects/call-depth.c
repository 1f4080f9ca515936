// RUN: %check %s
// A store at the end of a chain of 33 calls, which is too long to follow.

#include "../Inputs/common.h"

static cl_mem grown, kept;

static void grow(void) {
  clReleaseMemObject(grown);
  grown = newBuffer(128);
}

#define WRAP(outer, inner) static void outer(void) { inner(); }
#define WRAP2(outer, inner) WRAP(outer##A, inner) WRAP(outer, outer##A)
#define WRAP4(outer, inner) WRAP2(outer##B, inner) WRAP2(outer, outer##B)
#define WRAP8(outer, inner) WRAP4(outer##C, inner) WRAP4(outer, outer##C)

WRAP8(depth8, grow)
WRAP8(depth16, depth8)
WRAP8(depth24, depth16)
WRAP8(depth32, depth24)

void chainReplacesOneOfTwo(const void *host) {
  grown = newBuffer(64);
  kept = newBuffer(64);
  depth32();
  TRY(clEnqueueWriteBuffer(queue, grown, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, kept, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'kept' has only 64 bytes [opencl-buffer-size-mismatch]
}
