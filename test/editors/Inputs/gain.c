#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

static void check(cl_int status) {
  if (status != CL_SUCCESS)
    exit(1);
}

void gain(cl_context context, cl_device_id device, double by) {
  static char text[4096];
  FILE *file = fopen("gain.cl", "r");
  size_t length = fread(text, 1, sizeof text, file);
  fclose(file);
  const char *source = text;
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, &length, &status);
  check(status);
  check(clBuildProgram(program, 1, &device, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "gain", &status);
  check(status);
  check(clSetKernelArg(kernel, 0, sizeof by, &by));
  clReleaseKernel(kernel);
  clReleaseProgram(program);
}
