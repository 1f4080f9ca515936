// Makes a context, a queue, kernels and buffers, and exits on any failure.
#ifndef OPENCL_TIDY_TEST_CHECKS_CORRECT_INPUTS_SETUP_H
#define OPENCL_TIDY_TEST_CHECKS_CORRECT_INPUTS_SETUP_H
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition)                                                      \
  do {                                                                         \
    if (!(condition)) {                                                        \
      fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition);          \
      exit(1);                                                                 \
    }                                                                          \
  } while (0)
#define CHECK(status) EXPECT((status) == CL_SUCCESS)

typedef struct {
  cl_device_id device;
  cl_context context;
  cl_command_queue queue;
} Env;

static inline Env openEnv(void) {
  Env env;
  cl_platform_id platform;
  cl_int err;
  CHECK(clGetPlatformIDs(1, &platform, NULL));
  CHECK(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &env.device, NULL));
  env.context = clCreateContext(NULL, 1, &env.device, NULL, NULL, &err);
  CHECK(err);
  env.queue = clCreateCommandQueue(env.context, env.device, 0, &err);
  CHECK(err);
  return env;
}

static inline void closeEnv(Env env) {
  CHECK(clFinish(env.queue));
  CHECK(clReleaseCommandQueue(env.queue));
  CHECK(clReleaseContext(env.context));
}

static inline cl_kernel buildKernel(Env env, const char *source,
                                    const char *name) {
  cl_int err;
  cl_program program =
      clCreateProgramWithSource(env.context, 1, &source, NULL, &err);
  CHECK(err);
  CHECK(clBuildProgram(program, 1, &env.device, NULL, NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, name, &err);
  CHECK(err);
  CHECK(clReleaseProgram(program));
  return kernel;
}

static inline cl_mem makeBuffer(Env env, size_t bytes) {
  cl_int err;
  cl_mem buffer =
      clCreateBuffer(env.context, CL_MEM_READ_WRITE, bytes, NULL, &err);
  CHECK(err);
  return buffer;
}

static inline void launch(Env env, cl_kernel kernel, size_t items) {
  CHECK(clEnqueueNDRangeKernel(env.queue, kernel, 1, NULL, &items, NULL, 0,
                               NULL, NULL));
}

#endif
