// RUN: %check %s
// The host's accesses stay within what it has mapped.

#include "../Inputs/common.h"

static void clear(cl_mem buf, size_t bytes) {
  cl_int err;
  float *mapped = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_WRITE, 0, bytes, 0, NULL, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: only 240 bytes are mapped, but the host uses 400 [opencl-buffer-size-mismatch]
  TRY(err);
  for (int i = 0; i < 100; ++i)
    mapped[i] = 0;
  TRY(clEnqueueUnmapMemObject(queue, buf, mapped, 0, NULL, NULL));
}

void whole(cl_mem buf) { clear(buf, 100 * sizeof(float)); }

void part(cl_mem buf) {
  clear(buf, 60 * sizeof(float));
}
