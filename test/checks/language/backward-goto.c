// RUN: %check %s
// A backward goto forgets only what the code after its label changes.

#include "../Inputs/common.h"

void upload(const void *host) {
  cl_mem buf;
  buf = newBuffer(64);
  int tries = 0;
retry:
  if (fflush(stdout) != 0 && tries++ < 2)
    goto retry;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'buf' has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}
