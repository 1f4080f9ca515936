// Needs Clang's builtin headers, for the host and for the kernel, and cl.h.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdbool.h>

static const char *source =
    "kernel void scale(global float4 *data, float by) { data[get_global_id(0)] *= by; }";

bool set_factor(cl_context context, double by) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  if (status != CL_SUCCESS || clBuildProgram(program, 0, NULL, NULL, NULL, NULL) != CL_SUCCESS)
    return false;
  cl_kernel kernel = clCreateKernel(program, "scale", &status);
  if (status != CL_SUCCESS)
    return false;
  status = clSetKernelArg(kernel, 1, sizeof by, &by);
  clReleaseKernel(kernel);
  clReleaseProgram(program);
  return status == CL_SUCCESS;
}
