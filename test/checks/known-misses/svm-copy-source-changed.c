// RUN: %check %s
// XFAIL: *
// A non-blocking SVM copy is not tracked as a transfer of host memory.

#include "../Inputs/common.h"

void upload(void *shared) {
  int host = 1;
  TRY(clEnqueueSVMMemcpy(queue, CL_FALSE, shared, &host, sizeof host, 0, NULL, NULL));
  // CHECK: warning: {{.*}} [opencl-async-host-access]
  host = 2;
  TRY(clFinish(queue));
}
