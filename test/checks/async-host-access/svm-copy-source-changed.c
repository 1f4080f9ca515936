// RUN: %check %s
// A non-blocking SVM copy is a transfer of host memory.

#include "../Inputs/common.h"

void upload(void *shared) {
  int host = 1;
  TRY(clEnqueueSVMMemcpy(queue, CL_FALSE, shared, &host, sizeof host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is changed before anything waits for this non-blocking 'clEnqueueSVMMemcpy' [opencl-async-host-access]
  host = 2;
  TRY(clFinish(queue));
}
