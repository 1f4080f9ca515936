#pragma once
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <cstdlib>

struct Handle {
  cl_command_queue queue;
  cl_kernel kernel;
};

struct Kernel : Handle {
  template <typename T> void set(cl_uint index, T value) {
    if (clSetKernelArg(kernel, index, sizeof(T), &value) != CL_SUCCESS)
      std::abort();
  }
};

cl_kernel buildRamp(cl_context context);
