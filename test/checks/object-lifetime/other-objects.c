// RUN: %check %s
// Overwritten references, queues, arguments of a launch, and SVM.

#include "../Inputs/common.h"

struct Holder { cl_mem buf; };

void overwrittenInField(void) {
  struct Holder h;
  h.buf = newBuffer(64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'h.buf' is leaked on each call of 'overwrittenInField' [opencl-object-lifetime]
  h.buf = newBuffer(128);
  clReleaseMemObject(h.buf);
}

void copyKept(void) {
  struct Holder h = {newBuffer(64)};
  cl_mem old = h.buf;
  h.buf = newBuffer(128);
  clReleaseMemObject(old);
  clReleaseMemObject(h.buf);
}

void queueAfterRelease(void) {
  cl_int err;
  cl_command_queue own = clCreateCommandQueue(context, device, 0, &err);
  TRY(err);
  clReleaseCommandQueue(own);
  TRY(clFinish(own));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'own' is used after its last reference is gone [opencl-object-lifetime]
}

void releasedBeforeLaunch(size_t n) {
  cl_kernel k = newKernel("kernel void mark(global int *out) { *out = 1; }", "mark");
  cl_mem buf = newBuffer(sizeof(cl_int));
  SET_ARG(k, 0, buf);
  clReleaseMemObject(buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is used after its last reference is gone [opencl-object-lifetime]
  clReleaseKernel(k);
}

int svmAfterFree(void) {
  int *data = clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, sizeof(int), 0);
  if (!data)
    exit(1);
  *data = 1;
  clSVMFree(context, data);
  return *data;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'data' is used after it is freed [opencl-object-lifetime]
}
