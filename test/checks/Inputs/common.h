// Set-up for the tests of the C API. Every helper here is correct, and ends the
// program on an error so that no test needs an error path.

#ifndef OPENCL_TIDY_TEST_CHECKS_INPUTS_COMMON_H
#define OPENCL_TIDY_TEST_CHECKS_INPUTS_COMMON_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
#define CL_USE_DEPRECATED_OPENCL_1_2_APIS
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TRY(status)                                                            \
  do {                                                                         \
    if ((status) != CL_SUCCESS)                                                \
      exit(1);                                                                 \
  } while (0)

#define SET_ARG(kernel, index, value)                                          \
  TRY(clSetKernelArg(kernel, index, sizeof(value), &(value)))

extern cl_context context;
extern cl_device_id device;
extern cl_command_queue queue;

static inline cl_mem newBuffer(size_t size) {
  cl_int err;
  cl_mem buffer = clCreateBuffer(context, CL_MEM_READ_WRITE, size, NULL, &err);
  TRY(err);
  return buffer;
}

// Four floats, 16 bytes, to a pixel.
static inline cl_mem newImage(size_t width, size_t height) {
  cl_image_format format = {CL_RGBA, CL_FLOAT};
  cl_int err;
  cl_mem image = clCreateImage2D(context, CL_MEM_READ_WRITE, &format, width,
                                 height, 0, NULL, &err);
  TRY(err);
  return image;
}

static inline cl_kernel newKernelWith(const char *source, const char *name,
                                      const char *options) {
  cl_int err;
  cl_program program =
      clCreateProgramWithSource(context, 1, &source, NULL, &err);
  TRY(err);
  TRY(clBuildProgram(program, 0, NULL, options, NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, name, &err);
  TRY(err);
  clReleaseProgram(program);
  return kernel;
}

static inline cl_kernel newKernel(const char *source, const char *name) {
  return newKernelWith(source, name, NULL);
}

static inline char *readFile(const char *path) {
  FILE *file = fopen(path, "rb");
  if (!file)
    exit(1);
  fseek(file, 0, SEEK_END);
  size_t length = (size_t)ftell(file);
  rewind(file);
  char *text = (char *)malloc(length + 1);
  if (!text || fread(text, 1, length, file) != length)
    exit(1);
  text[length] = '\0';
  fclose(file);
  return text;
}

#endif
