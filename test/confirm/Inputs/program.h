// What each test's program starts from.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdlib.h>

#define TRY(call) ((call) == CL_SUCCESS ? (void)0 : exit(1))

extern cl_context context;
extern cl_device_id device;
extern cl_command_queue queue;

static inline cl_mem newBuffer(cl_mem_flags flags, size_t size, void *host) {
  cl_int status;
  cl_mem buffer = clCreateBuffer(context, flags, size, host, &status);
  TRY(status);
  return buffer;
}

static inline cl_kernel newKernel(const char *source, const char *name) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  TRY(status);
  TRY(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, name, &status);
  TRY(status);
  return kernel;
}

static inline void launch(cl_kernel kernel, size_t items) {
  TRY(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
}
