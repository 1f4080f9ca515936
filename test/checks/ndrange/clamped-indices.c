// RUN: %check %s
// Saturating and clamping built-ins bound an index.

#include "../Inputs/common.h"

static const char *Source =
    "kernel void saturated(global int *out, int back) { out[get_global_id(0) - convert_uint_sat(back)] = 1; }\n"
    "kernel void converted(global int *out, int back) { out[get_global_id(0) - convert_int(back)] = 1; }\n"
    "kernel void clamped(global int *out, int back) { out[clamp((int)get_global_id(0) - back, 0, 3)] = 1; }\n"
    "kernel void clampedHigh(global int *out, int back) { out[clamp((int)get_global_id(0) - back, 0, 4)] = 1; }\n"
    "kernel void least(global int *out, int back) { out[min((int)get_global_id(0) - back, 3)] = 1; }\n"
    "kernel void most(global int *out, int back) { out[max((int)get_global_id(0) - back, 3)] = 1; }\n";

#define LAUNCH_ON_FOUR(name)                                                   \
  do {                                                                         \
    cl_kernel k = newKernel(Source, name);                                     \
    cl_mem out = newBuffer(4 * sizeof(cl_int));                                \
    cl_int back = -1;                                                          \
    size_t items = 4;                                                          \
    SET_ARG(k, 0, out);                                                        \
    SET_ARG(k, 1, back);                                                       \
    TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &items, NULL, 0, NULL, NULL)); \
    clReleaseMemObject(out);                                                   \
    clReleaseKernel(k);                                                        \
  } while (0)

void conversions(void) {
  LAUNCH_ON_FOUR("saturated");
  LAUNCH_ON_FOUR("converted");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'converted' to byte 20 of 'out', which has only 16 bytes [opencl-ndrange]
}

void clamps(void) {
  LAUNCH_ON_FOUR("clamped");
  LAUNCH_ON_FOUR("clampedHigh");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'clampedHigh' to byte 20 of 'out', which has only 16 bytes [opencl-ndrange]
}

void extremes(void) {
  LAUNCH_ON_FOUR("least");
  LAUNCH_ON_FOUR("most");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'most' to byte 20 of 'out', which has only 16 bytes [opencl-ndrange]
}
