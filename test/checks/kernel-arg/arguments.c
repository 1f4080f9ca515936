// RUN: %check %s
// Arguments that do not match the kernel's parameters.

#include "../Inputs/common.h"

static const char *const Source =
    "kernel void gain(float by) {}\n"
    "kernel void seed(ulong value) {}\n"
    "kernel void count(int n) {}\n"
    "kernel void tint(float4 colour) {}\n"
    "kernel void fill(global float *out) { out[get_global_id(0)] = 0; }\n"
    "kernel void stage(local float *tile) { tile[0] = 0; }\n"
    "kernel void sample(read_only image2d_t image) {}\n"
    "kernel void scale(global float *data, float by) { data[get_global_id(0)] *= by; }\n";

void doubleForFloat(double by) {
  cl_kernel k = newKernel(Source, "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void intForFloat(int by) {
  cl_kernel k = newKernel(Source, "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float', but gets 'int' [opencl-kernel-arg]
  clReleaseKernel(k);
}

void floatForInt(float n) {
  cl_kernel k = newKernel(Source, "count");
  TRY(clSetKernelArg(k, 0, sizeof n, &n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'n' of kernel 'count' is 'int', but gets 'float' [opencl-kernel-arg]
  clReleaseKernel(k);
}

void sizeTForInt(size_t n) {
  cl_kernel k = newKernel(Source, "count");
  TRY(clSetKernelArg(k, 0, sizeof n, &n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'n' of kernel 'count' is 'int' of 4 bytes, but gets 'size_t' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void uintForUlong(cl_uint value) {
  cl_kernel k = newKernel(Source, "seed");
  TRY(clSetKernelArg(k, 0, sizeof value, &value));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'value' of kernel 'seed' is 'ulong' of 8 bytes, but gets 'cl_uint' of 4 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void sizeLargerThanVariable(cl_uint value) {
  cl_kernel k = newKernel(Source, "seed");
  TRY(clSetKernelArg(k, 0, sizeof(cl_ulong), &value));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'arg_size' is 8 bytes, but 'value' has only 4 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void sizeLargerThanVariableOfUnknownKernel(cl_kernel k, cl_uint value) {
  TRY(clSetKernelArg(k, 0, 8, &value));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'arg_size' is 8 bytes, but 'value' has only 4 [opencl-kernel-arg]
}

enum Mode { Fast, Exact };
void integersOfTheSameWidth(int a, cl_uint b, enum Mode mode) {
  cl_kernel k = newKernel(Source, "count");
  TRY(clSetKernelArg(k, 0, sizeof(int), &a));
  TRY(clSetKernelArg(k, 0, sizeof b, &b));
  TRY(clSetKernelArg(k, 0, sizeof mode, &mode));
  clReleaseKernel(k);
}

void arrayForVector(void) {
  float colour[4] = {0, 0, 0, 1};
  cl_kernel k = newKernel(Source, "tint");
  TRY(clSetKernelArg(k, 0, sizeof colour, colour));
  clReleaseKernel(k);
}

void indexOutOfRange(float by) {
  cl_kernel k = newKernel(Source, "gain");
  TRY(clSetKernelArg(k, 1, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'arg_index' is 1, but kernel 'gain' has 1 parameter [opencl-kernel-arg]
  clReleaseKernel(k);
}

void notSet(cl_mem buf, size_t n) {
  cl_kernel k = newKernel(Source, "scale");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'scale' is launched before its argument 1, 'by', is set [opencl-kernel-arg]
  clReleaseKernel(k);
}

void setOnAnotherKernel(cl_mem buf, float by, size_t n) {
  cl_kernel first = newKernel(Source, "scale");
  cl_kernel second = newKernel(Source, "scale");
  SET_ARG(second, 0, buf);
  SET_ARG(first, 1, by);
  TRY(clEnqueueNDRangeKernel(queue, second, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'scale' is launched before its argument 1, 'by', is set [opencl-kernel-arg]
  clReleaseKernel(second);
  clReleaseKernel(first);
}

void argumentsLastBetweenLaunches(cl_mem buf, size_t n) {
  cl_kernel k = newKernel(Source, "scale");
  SET_ARG(k, 0, buf);
  for (int pass = 0; pass < 8; pass++) {
    float by = (float)pass;
    SET_ARG(k, 1, by);
    TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  }
  clReleaseKernel(k);
}

void runningIndex(cl_mem buf, float by, size_t n) {
  cl_uint next = 0;
  cl_kernel k = newKernel(Source, "scale");
  SET_ARG(k, next++, buf);
  SET_ARG(k, next++, by);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
}

void setFromTable(cl_mem buf, float by, size_t n) {
  struct { size_t size; const void *value; } args[] = {{sizeof buf, &buf}, {sizeof by, &by}};
  cl_kernel k = newKernel(Source, "scale");
  for (cl_uint i = 0; i < 2; i++)
    TRY(clSetKernelArg(k, i, args[i].size, args[i].value));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
}

void configure(cl_kernel k);
void setOutOfSight(size_t n) {
  cl_kernel k = newKernel(Source, "scale");
  configure(k);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
}

void hostPointerForBuffer(float *host) {
  cl_kernel k = newKernel(Source, "fill");
  TRY(clSetKernelArg(k, 0, sizeof(cl_mem), &host));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'out' of kernel 'fill' takes a buffer, but 'host' is a pointer to host memory [opencl-kernel-arg]
  clReleaseKernel(k);
}

void bareHandle(cl_mem buf) {
  cl_kernel k = newKernel(Source, "fill");
  TRY(clSetKernelArg(k, 0, sizeof(cl_mem), buf));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'out' of kernel 'fill' takes a buffer, but gets the handle itself instead of its address [opencl-kernel-arg]
  clReleaseKernel(k);
}

void nullBuffer(void) {
  cl_mem none = NULL;
  cl_kernel k = newKernel(Source, "fill");
  TRY(clSetKernelArg(k, 0, sizeof(cl_mem), NULL));
  TRY(clSetKernelArg(k, 0, sizeof(cl_mem), &none));
  clReleaseKernel(k);
}

void handleKeptAsVoidPointer(size_t size) {
  void *opaque = newBuffer(size);
  cl_kernel k = newKernel(Source, "fill");
  TRY(clSetKernelArg(k, 0, sizeof(cl_mem), &opaque));
  clReleaseMemObject((cl_mem)opaque);
  clReleaseKernel(k);
}

void svmPointer(float *shared, size_t n) {
  cl_kernel k = newKernel(Source, "fill");
  TRY(clSetKernelArgSVMPointer(k, 0, shared));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
}

void bufferForScalar(cl_mem buf) {
  cl_kernel k = newKernel(Source, "seed");
  TRY(clSetKernelArg(k, 0, sizeof buf, &buf));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'value' of kernel 'seed' is 'ulong', but gets 'cl_mem' [opencl-kernel-arg]
  clReleaseKernel(k);
}

void bufferForImage(void) {
  cl_mem buf = newBuffer(1024);
  cl_kernel k = newKernel(Source, "sample");
  TRY(clSetKernelArg(k, 0, sizeof buf, &buf));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'image' of kernel 'sample' takes an image or pipe, but 'buf' is a buffer [opencl-kernel-arg]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void valueForLocal(void) {
  float tile[64] = {0};
  cl_kernel k = newKernel(Source, "stage");
  TRY(clSetKernelArg(k, 0, sizeof tile, tile));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'tile' of kernel 'stage' is local memory and takes only a size, but gets a value [opencl-kernel-arg]
  clReleaseKernel(k);
}

void sizeForLocal(void) {
  cl_kernel k = newKernel(Source, "stage");
  TRY(clSetKernelArg(k, 0, 64 * sizeof(float), NULL));
  clReleaseKernel(k);
}

cl_kernel misspelledName(void) {
  return newKernel(Source, "scael");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel named 'scael'; did you mean 'scale'? [opencl-kernel-arg]
}

static void setArg(cl_kernel k, cl_uint index, size_t size, const void *value) {
  TRY(clSetKernelArg(k, index, size, value));
}

void throughWrapper(double by) {
  cl_kernel k = newKernel(Source, "gain");
  setArg(k, 0, sizeof by, &by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void variableReused(float by, int n) {
  cl_kernel k = newKernel(Source, "gain");
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
  k = newKernel(Source, "count");
  SET_ARG(k, 0, n);
  clReleaseKernel(k);
}
