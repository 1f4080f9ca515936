// RUN: %check %s
// RUN: %check %s --option opencl.Pedantic=true --prefix PEDANTIC
// A buffer that is larger than needed changes no result.

#include "../Inputs/common.h"

void largerThanNeeded(const float *host, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(double), NULL, &err);
  // PEDANTIC: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(double)' (8 bytes) for each 'float', which takes 4 [opencl-wrong-sizeof]
  TRY(err);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(float), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void exact(const float *host, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(float), NULL, &err);
  TRY(err);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(float), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}
