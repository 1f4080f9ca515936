// RUN: %check %s
// Clean-up code, on the paths on which one call fails.

#include "../Inputs/common.h"

cl_int releasedInBranchToo(const void *host) {
  cl_mem buf = newBuffer(64);
  cl_int err = clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL);
  if (err != CL_SUCCESS)
    clReleaseMemObject(buf);
  clReleaseMemObject(buf);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is released again after its last reference is gone [opencl-object-lifetime]
  return err;
}

cl_int clearedInBranch(const void *host) {
  cl_mem buf = newBuffer(64);
  cl_int err = clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL);
  if (err != CL_SUCCESS) {
    clReleaseMemObject(buf);
    buf = NULL;
  }
  if (buf)
    clReleaseMemObject(buf);
  return err;
}

struct Pair { cl_mem first, second; };

static cl_int pairInit(struct Pair *p) {
  cl_int err;
  p->first = newBuffer(64);
  p->second = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, &err);
  if (err != CL_SUCCESS)
    clReleaseMemObject(p->first);
  return err;
}

static void pairFree(struct Pair *p) {
  if (p->first)
    clReleaseMemObject(p->first);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'p->first' is released again after its last reference is gone [opencl-object-lifetime]
  if (p->second)
    clReleaseMemObject(p->second);
}

cl_int undoneAndFreed(void) {
  struct Pair p = {0};
  cl_int err = pairInit(&p);
  pairFree(&p);
  return err;
}

cl_int kernelOfAWholeProgram(void) {
  const char *source = "kernel void only() {}";
  cl_int err;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
  TRY(err);
  TRY(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  cl_kernel kernel;
  TRY(clCreateKernelsInProgram(program, 1, &kernel, NULL));
  clReleaseProgram(program);
  err = clFinish(queue);
  if (err != CL_SUCCESS)
    clReleaseKernel(kernel);
  clReleaseKernel(kernel);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the kernel is released again after its last reference is gone [opencl-object-lifetime]
  return err;
}
