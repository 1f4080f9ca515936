// RUN: %check %s
// XFAIL: *
// Every OpenCL call is taken to succeed, so the error branch is not entered.

#include "../Inputs/common.h"

cl_int upload(const void *host) {
  cl_mem buf = newBuffer(64);
  cl_int err = clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL);
  if (err != CL_SUCCESS)
    clReleaseMemObject(buf);
  clReleaseMemObject(buf);
  // CHECK: warning: {{.*}} [opencl-object-lifetime]
  return err;
}
