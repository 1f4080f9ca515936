// RUN: %check %s
// XFAIL: *
// What a loop of unknown length stores in a caller's array is forgotten.

#include "../Inputs/common.h"

void upload(cl_mem *bufs, size_t count, const void *host) {
  for (size_t i = 0; i < count; ++i)
    bufs[i] = newBuffer(64);
  for (size_t i = 0; i < count; ++i)
    TRY(clEnqueueWriteBuffer(queue, bufs[i], CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: warning: {{.*}} [opencl-buffer-size-mismatch]
}
