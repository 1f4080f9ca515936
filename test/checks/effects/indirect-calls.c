// RUN: %check %s
// A call through a pointer does what its possible targets do.

#include "../Inputs/common.h"

static cl_mem grown, kept;

static void doubleIt(void) {
  clReleaseMemObject(grown);
  grown = newBuffer(128);
}

static void quadrupleIt(void) {
  clReleaseMemObject(grown);
  grown = newBuffer(256);
}

void tableReplacesOneOfTwo(const void *host, unsigned which) {
  static void (*const hooks[])(void) = {doubleIt, quadrupleIt};
  grown = newBuffer(64);
  kept = newBuffer(64);
  hooks[which]();
  TRY(clEnqueueWriteBuffer(queue, grown, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, kept, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'kept' has only 64 bytes [opencl-buffer-size-mismatch]
}

void knownTargetIsFollowed(const void *host) {
  void (*hook)(void) = doubleIt;
  grown = newBuffer(64);
  hook();
  TRY(clEnqueueWriteBuffer(queue, grown, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, grown, CL_TRUE, 0, 256, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 256 bytes, but 'grown' has only 128 bytes [opencl-buffer-size-mismatch]
}

void unknownTargetReachesItsArgument(const void *host, void (*hook)(cl_mem *)) {
  cl_mem given = newBuffer(64), other = newBuffer(64);
  hook(&given);
  TRY(clEnqueueWriteBuffer(queue, given, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, other, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'other' has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(other);
  clReleaseMemObject(given);
}
