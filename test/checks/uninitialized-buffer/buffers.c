// RUN: %check %s
// Reads of buffers that nothing has written.

#include "../Inputs/common.h"

static const char *source =
    "kernel void add(global int *p) { p[get_global_id(0)] += 1; }"
    "kernel void set(global int *p) { p[get_global_id(0)] = 1; }"
    "kernel void scratch(global int *p) { p[0] = 1; p[1] = p[0]; }"
    "kernel void split(global int *p) { frexp(3.0f, p); *p += 1; }"
    "kernel void swap(global int *p) { atomic_xchg(p, 1); }"
    "kernel void redo(global int2 *p) { int2 v = *p; v.x = 1; v.y = 2; *p = v; }";

static cl_kernel bind(const char *name, cl_mem buffer) {
  cl_kernel k = newKernel(source, name);
  SET_ARG(k, 0, buffer);
  return k;
}

#define RUN_ON(name, buffer)                                                   \
  do {                                                                         \
    cl_kernel k = bind(name, buffer);                                          \
    TRY(clEnqueueTask(queue, k, 0, NULL, NULL));                               \
    clReleaseKernel(k);                                                        \
  } while (0)

void accumulates(void) {
  cl_mem sums = newBuffer(2 * sizeof(int));
  RUN_ON("add", sums);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'add' reads 'sums', which nothing has written [opencl-uninitialized-buffer]
  clReleaseMemObject(sums);
}

void onlyTimesTheTransfer(int *result) {
  cl_mem out = newBuffer(sizeof *result);
  TRY(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof *result, result, 0, NULL, NULL));
  clReleaseMemObject(out);
}

void wrongBufferReadBack(int *result) {
  cl_mem other = newBuffer(sizeof *result), out = newBuffer(sizeof *result);
  RUN_ON("set", other);
  clReleaseMemObject(other);
  TRY(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof *result, result, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'clEnqueueReadBuffer' reads 'out', which nothing has written [opencl-uninitialized-buffer]
  clReleaseMemObject(out);
}

void writtenByKernel(void) {
  cl_mem sums = newBuffer(2 * sizeof(int));
  RUN_ON("set", sums);
  RUN_ON("add", sums);
  clReleaseMemObject(sums);
}

void storesFirst(void) {
  cl_mem room = newBuffer(2 * sizeof(int));
  RUN_ON("scratch", room);
  clReleaseMemObject(room);
}

void storedByBuiltIn(void) {
  cl_mem exponent = newBuffer(sizeof(int));
  RUN_ON("split", exponent);
  clReleaseMemObject(exponent);
}

void loadsAreDropped(void) {
  cl_mem first = newBuffer(sizeof(int)), second = newBuffer(sizeof(cl_int2));
  RUN_ON("swap", first);
  RUN_ON("redo", second);
  clReleaseMemObject(first);
  clReleaseMemObject(second);
}

void *pinnedForDownloads(cl_mem *pinned, cl_int *err) {
  *pinned = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, 256, NULL, err);
  TRY(*err);
  return clEnqueueMapBuffer(queue, *pinned, CL_TRUE, CL_MAP_READ, 0, 256, 0, NULL, NULL, err);
}

void writtenOutOfSight(void (*prepare)(cl_mem)) {
  cl_mem sums = newBuffer(2 * sizeof(int));
  prepare(sums);
  RUN_ON("add", sums);
  clReleaseMemObject(sums);
}

void writtenByUnknownKernel(cl_kernel unknown, int *result) {
  cl_mem out = newBuffer(sizeof *result);
  SET_ARG(unknown, 0, out);
  TRY(clEnqueueTask(queue, unknown, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof *result, result, 0, NULL, NULL));
  clReleaseMemObject(out);
}
