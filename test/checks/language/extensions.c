// RUN: %check %s
// Command buffers, Intel's shared memory, and a pointer that dlsym initialises.

#include "../Inputs/common.h"
#include <CL/cl_ext.h>
#include <dlfcn.h>

void recorded(cl_command_buffer_khr commands) {
  cl_kernel k = newKernel("kernel void mark(global int *out) { out[get_global_id(0)] = 1; }", "mark");
  cl_mem buf = newBuffer(16 * sizeof(cl_int));
  size_t items = 32;
  SET_ARG(k, 0, buf);
  TRY(clCommandNDRangeKernelKHR(commands, NULL, NULL, k, 1, NULL, &items, NULL, 0, NULL, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'mark' to byte 128 of 'buf', which has only 64 bytes [opencl-ndrange]
  clReleaseMemObject(buf);
  clReleaseKernel(k);
}

void sharedMemory(size_t n, const float *host) {
  cl_int err;
  float *data = clDeviceMemAllocINTEL(context, device, NULL, n * sizeof(float), 0, &err);
  TRY(err);
  TRY(clEnqueueMemcpyINTEL(queue, CL_TRUE, data, host, n, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  TRY(clMemBlockingFreeINTEL(context, data));
}

typedef cl_int (*Finisher)(cl_command_queue);

void loaded(void *library) {
  Finisher drain = (Finisher)dlsym(library, "clFinish");
  drain(queue);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clFinish' is discarded [opencl-unchecked-error]
}
