// RUN: %check %s
// XFAIL: *
// At the label of a backward goto the handle is forgotten, although only earlier code assigns it.

#include "../Inputs/common.h"

void upload(const void *host) {
  cl_mem buf;
  buf = newBuffer(64);
  int tries = 0;
retry:
  if (fflush(stdout) != 0 && tries++ < 2)
    goto retry;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: warning: {{.*}} [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}
