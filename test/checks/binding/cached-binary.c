// RUN: %check %s
// Where a program comes from a cached binary or else from source, the source
// speaks for both. The name alone would not, since it has two signatures here.

#include "../Inputs/common.h"

const char *const Unrelated = "kernel void gain(double by) {}";

static cl_program loadProgram(const unsigned char *binary, size_t size) {
  const char *source = "kernel void gain(float by) {}";
  cl_int err;
  cl_program program;
  if (size != 0)
    program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &err);
  else
    program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
  TRY(err);
  TRY(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  return program;
}

void setGain(const unsigned char *binary, size_t size, double by) {
  cl_int err;
  cl_program program = loadProgram(binary, size);
  cl_kernel kernel = clCreateKernel(program, "gain", &err);
  TRY(err);
  SET_ARG(kernel, 0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}
