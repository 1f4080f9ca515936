// RUN: %check %s
// An extension call may wait for the queue that it is given.

#include "../Inputs/common.h"
#include <CL/cl_ext.h>

int blockingCopyComesFirst(cl_mem buf, const void *shared) {
  int first, second;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof first, &first, 0, NULL, NULL));
  TRY(clEnqueueMemcpyINTEL(queue, CL_TRUE, &second, shared, sizeof second, 0, NULL, NULL));
  return first + second;
}

int blockingCopyComesTooLate(cl_mem buf, const void *shared) {
  int first, second;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof first, &first, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'first' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  int sum = first;
  TRY(clEnqueueMemcpyINTEL(queue, CL_TRUE, &second, shared, sizeof second, 0, NULL, NULL));
  return sum + second;
}
