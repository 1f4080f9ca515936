// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

void readAfter(cl_mem buffer, int *value) {
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof *value, value, 1, NULL, NULL));
}
// CHECK: [opencl-event-wait-list]
// CHECK: confirmed on {{.*}}: clEnqueueReadBuffer returns CL_INVALID_EVENT_WAIT_LIST
