// RUN: %check %s -- -DCL_TARGET_OPENCL_VERSION=120
// RUN: %check %s --prefix NEWER
// An empty launch is an error only before OpenCL 2.1.

#include "../Inputs/common.h"

void roundedDown(cl_kernel k) {
  size_t items = 48, local = 64, global = items / local * local;
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'global_work_size[0]' is 'local * (items / local)' (0), which does nothing, or fails before OpenCL 2.1 (CL_INVALID_GLOBAL_WORK_SIZE) [opencl-invalid-argument]
}
