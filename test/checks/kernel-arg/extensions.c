// RUN: %check %s
// An extension call may set the arguments of the kernel that it is given.

#include "../Inputs/common.h"
#include <CL/cl_ext.h>

static const char *Source = "kernel void mark(global int *out) {}";

void setByAnExtension(void *shared, size_t n) {
  cl_kernel k = newKernel(Source, "mark");
  TRY(clSetKernelArgMemPointerINTEL(k, 0, shared));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
}

void setThroughALoadedPointer(clSetKernelArgMemPointerINTEL_fn setPointer, void *shared, size_t n) {
  cl_kernel k = newKernel(Source, "mark");
  TRY(setPointer(k, 0, shared));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
}

void setOnAnotherKernel(void *shared, size_t n) {
  cl_kernel k = newKernel(Source, "mark"), other = newKernel(Source, "mark");
  TRY(clSetKernelArgSVMPointerARM(other, 0, shared));
  TRY(clEnqueueNDRangeKernel(queue, other, 1, NULL, &n, NULL, 0, NULL, NULL));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'mark' is launched before its argument 0, 'out', is set [opencl-kernel-arg]
  clReleaseKernel(other);
  clReleaseKernel(k);
}
