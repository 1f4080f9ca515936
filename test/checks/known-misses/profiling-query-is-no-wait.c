// RUN: %check %s
// XFAIL: *
// A query of an event is taken to show that its command has ended.

#include "../Inputs/common.h"

int fetch(cl_mem buf, cl_ulong *queued) {
  int host;
  cl_event read;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, NULL, &read));
  // CHECK: warning: {{.*}} [opencl-async-host-access]
  if (clGetEventProfilingInfo(read, CL_PROFILING_COMMAND_QUEUED, sizeof *queued, queued, NULL) != CL_SUCCESS)
    *queued = 0;
  clReleaseEvent(read);
  return host;
}
