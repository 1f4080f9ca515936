// RUN: %check %s
// Mapped pointers and the memory behind CL_MEM_USE_HOST_PTR.

#include "../Inputs/common.h"

void usedBeforeTheMapCompletes(cl_mem buf) {
  cl_int err;
  int *view = clEnqueueMapBuffer(queue, buf, CL_FALSE, CL_MAP_WRITE, 0, sizeof(int), 0, NULL, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'view' is changed before anything waits for this non-blocking 'clEnqueueMapBuffer' [opencl-async-host-access]
  TRY(err);
  *view = 1;
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
}

void usedAfterTheMapCompletes(cl_mem buf) {
  cl_int err;
  int *view = clEnqueueMapBuffer(queue, buf, CL_FALSE, CL_MAP_WRITE, 0, sizeof(int), 0, NULL, NULL, &err);
  TRY(err);
  TRY(clFinish(queue));
  *view = 1;
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
}

int usedAfterUnmap(cl_mem buf) {
  cl_int err;
  int *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_READ, 0, sizeof(int), 0, NULL, NULL, &err);
  TRY(err);
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'view' is still used after it is unmapped [opencl-async-host-access]
  return *view;
}

static const char *const Source =
    "kernel void store(global int *p) { p[get_global_id(0)] = 1; }\n"
    "kernel void load(global int *p) { int x = p[get_global_id(0)]; }\n";

void kernelWritesWhileMapped(size_t n) {
  cl_mem buf = newBuffer(n * sizeof(int));
  cl_kernel k = newKernel(Source, "store");
  SET_ARG(k, 0, buf);
  cl_int err;
  void *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_READ, 0, n * sizeof(int), 0, NULL, NULL, &err);
  TRY(err);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'store' writes 'buf' while it is mapped [opencl-async-host-access]
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void kernelReadsWhileMappedForReading(size_t n) {
  cl_mem buf = newBuffer(n * sizeof(int));
  cl_kernel k = newKernel(Source, "load");
  SET_ARG(k, 0, buf);
  cl_int err;
  void *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_READ, 0, n * sizeof(int), 0, NULL, NULL, &err);
  TRY(err);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void kernelWritesAfterUnmap(size_t n) {
  cl_mem buf = newBuffer(n * sizeof(int));
  cl_kernel k = newKernel(Source, "store");
  SET_ARG(k, 0, buf);
  cl_int err;
  void *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_READ, 0, n * sizeof(int), 0, NULL, NULL, &err);
  TRY(err);
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

cl_mem backingArrayDies(void) {
  float host[16] = {0};
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof host, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' leaves its scope while a CL_MEM_USE_HOST_PTR buffer still uses it [opencl-async-host-access]
  TRY(err);
  return buf;
}

cl_mem copiedArrayMayDie(void) {
  float host[16] = {0};
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof host, host, &err);
  TRY(err);
  return buf;
}

void backingFreedBeforeUse(cl_mem dst) {
  void *host = calloc(64, 1);
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 64, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is freed while a CL_MEM_USE_HOST_PTR buffer still uses it [opencl-async-host-access]
  TRY(err);
  free(host);
  TRY(clEnqueueCopyBuffer(queue, buf, dst, 0, 0, 64, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void backingFreedLast(cl_mem dst) {
  void *host = calloc(64, 1);
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 64, host, &err);
  TRY(err);
  TRY(clEnqueueCopyBuffer(queue, buf, dst, 0, 0, 64, 0, NULL, NULL));
  TRY(clFinish(queue));
  clReleaseMemObject(buf);
  free(host);
}
