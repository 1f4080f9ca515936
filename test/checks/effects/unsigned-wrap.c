// RUN: %check %s
// An unsigned value below zero is huge, so one comparison guards both ends.

#include "../Inputs/common.h"

static const char *Source =
    "kernel void wraps(global float *out, uint n) {\n"
    "  uint i = (uint)get_global_id(0) - 1;\n"
    "  if (i < n) out[n - 1 - i] = 0;\n"
    "}\n"
    "kernel void negative(global float *out, int n) {\n"
    "  int i = (int)get_global_id(0) - 1;\n"
    "  if (i < n) out[n - 1 - i] = 0;\n"
    "}\n";

void unsignedIndex(void) {
  cl_kernel k = newKernel(Source, "wraps");
  cl_uint n = 64;
  size_t items = 128;
  cl_mem out = newBuffer(n * sizeof(float));
  SET_ARG(k, 0, out);
  SET_ARG(k, 1, n);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &items, NULL, 0, NULL, NULL));
  clReleaseMemObject(out);
  clReleaseKernel(k);
}

void signedIndex(void) {
  cl_kernel k = newKernel(Source, "negative");
  cl_int n = 64;
  size_t items = 128;
  cl_mem out = newBuffer(n * sizeof(float));
  SET_ARG(k, 0, out);
  SET_ARG(k, 1, n);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &items, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'negative' to byte 260 of 'out', which has only 256 bytes [opencl-ndrange]
  clReleaseMemObject(out);
  clReleaseKernel(k);
}
