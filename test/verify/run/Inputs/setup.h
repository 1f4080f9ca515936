// What every test program needs before it can make its mistake.
#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static cl_int status;

static void require(cl_int code) {
  if (code != CL_SUCCESS) {
    printf("error %d\n", code);
    exit(3);
  }
}

static void setUp(void) {
  cl_platform_id platform;
  require(clGetPlatformIDs(1, &platform, NULL));
  require(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  require(status);
  queue = clCreateCommandQueue(context, device, 0, &status);
  require(status);
}

static cl_mem newBuffer(cl_mem_flags flags, size_t size, void *host) {
  cl_int code;
  cl_mem buffer = clCreateBuffer(context, flags, size, host, &code);
  require(code);
  return buffer;
}

static cl_kernel newKernel(const char *source, const char *name) {
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  require(status);
  require(clBuildProgram(program, 1, &device, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, name, &status);
  require(status);
  return kernel;
}
