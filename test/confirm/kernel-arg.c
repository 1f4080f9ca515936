// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

static const char *source = "kernel void put(global float *p, float x) { p[get_global_id(0)] = x; }";

int main(void) {
  cl_kernel put = newKernel(source, "put");
  cl_mem out = newBuffer(CL_MEM_READ_WRITE, 4 * sizeof(float), NULL);
  int two = 2;
  TRY(clSetKernelArg(put, 0, sizeof out, &out));
  TRY(clSetKernelArg(put, 1, sizeof two, &two));
  launch(put, 4);
  // CHECK: [opencl-kernel-arg]
  // CHECK: confirmed on {{.*}}: element 0 reads 3e-45; with the fix, 2
  // CHECK-NEXT: all numbers come from the program

  cl_kernel unset = newKernel(source, "put");
  TRY(clSetKernelArg(unset, 0, sizeof out, &out));
  launch(unset, 4);
  // CHECK: [opencl-kernel-arg]
  // CHECK: confirmed on {{.*}}: clEnqueueNDRangeKernel returns CL_INVALID_KERNEL_ARGS

  newKernel(source, "putt");
  // CHECK: [opencl-kernel-arg]
  // CHECK: confirmed on {{.*}}: clCreateKernel returns CL_INVALID_KERNEL_NAME
}
