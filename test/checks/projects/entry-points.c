// RUN: %check %s
// A library with no visible caller: tables, variable arguments and fields.

#include "../Inputs/common.h"
#include <stdarg.h>

struct Engine {
  int ready;
  cl_kernel blur, sharpen;
  cl_mem taps;
  size_t count;
};

static const char *Source = "kernel void blur(global float *p, float radius) {}\n"
                            "kernel void sharpen(global float *p, int steps) {}\n";

void start(struct Engine *engine, size_t count) {
  static const char *Names[] = {"blur", "sharpen"};
  cl_kernel *slots[] = {&engine->blur, &engine->sharpen};
  for (int i = 0; i < 2; i++)
    *slots[i] = newKernel(Source, Names[i]);
  engine->count = count;
  engine->taps = newBuffer(count * sizeof(float));
}

static cl_int bindList(cl_kernel kernel, va_list list) {
  cl_int err = CL_SUCCESS;
  size_t size;
  for (cl_uint i = 0; !err && (size = va_arg(list, size_t)); i++)
    err = clSetKernelArg(kernel, i, size, va_arg(list, void *));
  return err;
}

static cl_int bindAll(cl_kernel kernel, ...) {
  va_list list;
  va_start(list, kernel);
  cl_int err = bindList(kernel, list);
  va_end(list);
  return err;
}

#define ARG(value) sizeof(value), &(value)

cl_int runBlur(struct Engine *engine, double radius) {
  return bindAll(engine->blur, ARG(engine->taps), ARG(radius), (size_t)0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'radius' of kernel 'blur' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  // CHECK: note: 'bindAll' calls 'bindList' here
  // CHECK: note: 'bindList' calls 'clSetKernelArg' here
}

cl_int runSharpen(struct Engine *engine, int steps) {
  return bindAll(engine->sharpen, ARG(engine->taps), ARG(steps), (size_t)0);
}

cl_int readTaps(struct Engine *engine, float *to) {
  return clEnqueueReadBuffer(queue, engine->taps, CL_TRUE, 0, (engine->count + 1) * sizeof(float), to, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'count * sizeof(float) + sizeof(float)' bytes, but 'engine->taps' has only 'count * sizeof(float)' bytes [opencl-buffer-size-mismatch]
}

// Two engines need not have one count.
cl_int append(struct Engine *to, struct Engine *from) {
  return clEnqueueCopyBuffer(queue, from->taps, to->taps, 0, sizeof(float), from->count * sizeof(float), 0, NULL, NULL);
}

static void *tryBuffer(struct Engine *engine) {
  return engine->ready ? newBuffer(16) : NULL;
}

void leakThroughWrapper(struct Engine *engine) {
  cl_mem scratch = tryBuffer(engine);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'scratch' is leaked on each call of 'leakThroughWrapper' [opencl-object-lifetime]
  (void)scratch;
}
