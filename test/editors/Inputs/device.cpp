#include "device.hpp"

cl_kernel buildRamp(cl_context context) {
  const char *text = "kernel void ramp(float step) {}";
  cl_program program =
      clCreateProgramWithSource(context, 1, &text, nullptr, nullptr);
  if (!program ||
      clBuildProgram(program, 0, nullptr, "", nullptr, nullptr) != CL_SUCCESS)
    std::abort();
  cl_kernel kernel = clCreateKernel(program, "ramp", nullptr);
  clReleaseProgram(program);
  return kernel;
}
