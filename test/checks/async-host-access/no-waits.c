// RUN: %check %s
// Calls that look like waits, and a kernel that reads what is being written.

#include "../Inputs/common.h"

int queueReleased(cl_command_queue own, cl_mem buf) {
  int host;
  TRY(clEnqueueReadBuffer(own, buf, CL_FALSE, 0, sizeof host, &host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  clReleaseCommandQueue(own);
  return host;
}

int profiled(cl_mem buf, cl_ulong *queued) {
  int host;
  cl_event read;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, NULL, &read));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  if (clGetEventProfilingInfo(read, CL_PROFILING_COMMAND_QUEUED, sizeof *queued, queued, NULL) != CL_SUCCESS)
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the times of 'read' are read before anything waits for it (CL_PROFILING_INFO_NOT_AVAILABLE) [opencl-call-order]
    *queued = 0;
  clReleaseEvent(read);
  return host;
}

void readWhileMappedForWriting(cl_mem out) {
  cl_kernel k = newKernel("kernel void get(global const int *in, global int *out) { *out = *in; }", "get");
  cl_mem in = newBuffer(sizeof(cl_int));
  cl_int err;
  size_t one = 1;
  cl_int *mapped = clEnqueueMapBuffer(queue, in, CL_TRUE, CL_MAP_WRITE, 0, sizeof(cl_int), 0, NULL, NULL, &err);
  TRY(err);
  *mapped = 1;
  SET_ARG(k, 0, in);
  SET_ARG(k, 1, out);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &one, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'get' reads 'in' while it is mapped for writing [opencl-async-host-access]
  TRY(clEnqueueUnmapMemObject(queue, in, mapped, 0, NULL, NULL));
  clReleaseMemObject(in);
  clReleaseKernel(k);
}
