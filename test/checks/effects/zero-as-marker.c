// RUN: %check %s
// A helper takes a size of 0 to mean a buffer, which a computed size is not.

#include "../Inputs/common.h"

static const char *Source = "kernel void stage(global float *out, local float *room) {}";

static void bind(cl_kernel k, cl_uint index, cl_mem buf, size_t bytes) {
  if (!bytes)
    SET_ARG(k, index, buf);
  else
    TRY(clSetKernelArg(k, index, bytes, NULL));
}

void computedSize(cl_mem out, int argc, char **argv) {
  int columns = argc > 1 ? atoi(argv[1]) : 8;
  cl_kernel k = newKernel(Source, "stage");
  bind(k, 0, out, 0);
  bind(k, 1, NULL, columns * sizeof(float));
  clReleaseKernel(k);
}

static void bindOrReserve(cl_kernel k, cl_uint index, cl_mem buf, size_t bytes) {
  if (!bytes)
    SET_ARG(k, index, buf);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'room' of kernel 'stage' is local memory and takes only a size, but gets a value [opencl-kernel-arg]
  else
    TRY(clSetKernelArg(k, index, bytes, NULL));
}

void markerForLocalMemory(cl_mem out) {
  cl_kernel k = newKernel(Source, "stage");
  bindOrReserve(k, 0, out, 0);
  bindOrReserve(k, 1, out, 0);
  clReleaseKernel(k);
}
