// RUN: %check %s
// Host data against the type that a kernel computes with.

#include "../Inputs/common.h"

static const char *source =
    "kernel void scale(global float *p) { p[get_global_id(0)] *= 2; }"
    "kernel void ramp(global float *p) { p[get_global_id(0)] = get_global_id(0) * 0.5f; }"
    "kernel void swap(global float *p) { float t = p[0]; p[0] = p[1]; p[1] = t; }"
    "kernel void bits(global uint *p) { p[get_global_id(0)] ^= 0x80000000; }"
    "kernel void count(global uint *p) { p[get_global_id(0)] += 1; }"
    "kernel void wide(global float4 *p) { p[get_global_id(0) / 4] *= 2; }";

static void run(const char *name, cl_mem buffer) {
  size_t items = 64;
  cl_kernel k = newKernel(source, name);
  SET_ARG(k, 0, buffer);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &items, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
}

#define UPLOAD_AND_RUN(name, data)                                             \
  cl_mem buffer = newBuffer(64 * sizeof *data);                                \
  TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 64 * sizeof *data, data, 0, NULL, NULL)); \
  run(name, buffer);                                                           \
  clReleaseMemObject(buffer)

void doublesForFloats(const double *data) {
  UPLOAD_AND_RUN("scale", data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'data' holds 'double', but kernel 'scale' computes with it as 'float' [opencl-element-type]
}

void integersForFloats(const int *data) {
  UPLOAD_AND_RUN("scale", data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'data' holds 'int', but kernel 'scale' computes with it as 'float' [opencl-element-type]
}

void readAsIntegers(int *data) {
  cl_mem buffer = newBuffer(64 * sizeof *data);
  run("ramp", buffer);
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 64 * sizeof *data, data, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'data' holds 'int', but gets the 'float' that kernel 'ramp' computes [opencl-element-type]
  clReleaseMemObject(buffer);
}

void onlyMoved(const int *data) { UPLOAD_AND_RUN("swap", data); }
void takenAsBits(const float *data) { UPLOAD_AND_RUN("bits", data); }
void otherSign(const int *data) { UPLOAD_AND_RUN("count", data); }
void scalarsForVectors(const float *data) { UPLOAD_AND_RUN("wide", data); }

void zerosAreAlike(void) {
  int zeros[64] = {0};
  UPLOAD_AND_RUN("scale", zeros);
}

void readIntoUnion(void) {
  union { float number[64]; unsigned bits[64]; } data;
  cl_mem buffer = newBuffer(sizeof data);
  run("ramp", buffer);
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, data.bits, 0, NULL, NULL));
  clReleaseMemObject(buffer);
}
