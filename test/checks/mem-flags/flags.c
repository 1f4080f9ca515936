// RUN: %check %s
// Memory flags that disagree with each other, the host pointer or the use.

#include "../Inputs/common.h"

cl_mem pointerWithoutFlag(void) {
  float host[16] = {0};
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof host, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host_ptr' is given, but the flags have neither CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR [opencl-mem-flags]
  TRY(err);
  return buf;
}

cl_mem allocIsNotCopy(void) {
  float host[16] = {0};
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, sizeof host, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host_ptr' is given, but the flags have neither CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR [opencl-mem-flags]
  TRY(err);
  return buf;
}

cl_mem copyWithoutPointer(void) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 64, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the flags have CL_MEM_COPY_HOST_PTR, but no host pointer is given [opencl-mem-flags]
  TRY(err);
  return buf;
}

cl_mem useWithoutPointer(void) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_USE_HOST_PTR, 64, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the flags have CL_MEM_USE_HOST_PTR, but no host pointer is given [opencl-mem-flags]
  TRY(err);
  return buf;
}

cl_mem imagePointerWithoutFlag(void) {
  float host[8 * 8] = {0};
  cl_image_format format = {CL_R, CL_FLOAT};
  cl_int err;
  cl_mem image = clCreateImage2D(context, CL_MEM_READ_ONLY, &format, 8, 8, 0, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host_ptr' is given, but the flags have neither CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR [opencl-mem-flags]
  TRY(err);
  return image;
}

cl_mem pointerMayBeNull(void *host) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, host, &err);
  TRY(err);
  return buf;
}

cl_mem flagFollowsPointer(void *host) {
  cl_mem_flags flags = CL_MEM_READ_ONLY;
  if (host)
    flags |= CL_MEM_COPY_HOST_PTR;
  cl_int err;
  cl_mem buf = clCreateBuffer(context, flags, 64, host, &err);
  TRY(err);
  return buf;
}

cl_mem oneConditionForBoth(int preset) {
  float host[16] = {0};
  cl_int err;
  cl_mem buf = clCreateBuffer(context, preset ? CL_MEM_COPY_HOST_PTR : 0, sizeof host, preset ? host : NULL, &err);
  TRY(err);
  return buf;
}

cl_mem readOnlyAndWriteOnly(void) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 64, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_WRITE_ONLY and CL_MEM_READ_ONLY exclude each other [opencl-mem-flags]
  TRY(err);
  return buf;
}

cl_mem useAndCopy(void *host) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR, 64, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_USE_HOST_PTR and CL_MEM_COPY_HOST_PTR exclude each other [opencl-mem-flags]
  TRY(err);
  return buf;
}

cl_mem useAndAlloc(void *host) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR, 64, host, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_USE_HOST_PTR and CL_MEM_ALLOC_HOST_PTR exclude each other [opencl-mem-flags]
  TRY(err);
  return buf;
}

cl_mem twoHostAccessFlags(void) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS, 64, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_HOST_READ_ONLY and CL_MEM_HOST_NO_ACCESS exclude each other [opencl-mem-flags]
  TRY(err);
  return buf;
}

cl_mem allocAndCopy(void *host) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, 64, host, &err);
  TRY(err);
  return buf;
}

static cl_mem makeBuffer(cl_mem_flags flags, size_t size, void *host) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, flags, size, host, &err);
  TRY(err);
  return buf;
}

cl_mem throughWrapper(void) {
  return makeBuffer(CL_MEM_COPY_HOST_PTR, 64, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the flags have CL_MEM_COPY_HOST_PTR, but no host pointer is given [opencl-mem-flags]
}

static const char *const Source =
    "kernel void copy(global int *from, global int *to) { to[get_global_id(0)] = from[get_global_id(0)]; }\n"
    "void bump(global int *p) { *p += 1; }\n"
    "kernel void add(global int *p) { bump(p + get_global_id(0)); }\n"
    "kernel void tally(global int *p) { atomic_inc(p); }\n";

void kernelWritesReadOnly(cl_mem from, size_t n) {
  cl_int err;
  cl_mem to = clCreateBuffer(context, CL_MEM_READ_ONLY, n * sizeof(int), NULL, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "copy");
  SET_ARG(k, 0, from);
  SET_ARG(k, 1, to);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'copy' writes 'to', which has CL_MEM_READ_ONLY [opencl-mem-flags]
  clReleaseKernel(k);
  clReleaseMemObject(to);
}

void helperReadsWriteOnly(size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_WRITE_ONLY, n * sizeof(int), NULL, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "add");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'add' reads 'buf', which has CL_MEM_WRITE_ONLY [opencl-mem-flags]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void atomicOnReadOnly(size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_ONLY, sizeof(int), NULL, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "tally");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'tally' writes 'buf', which has CL_MEM_READ_ONLY [opencl-mem-flags]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

// These two flags bind the kernel, not the host, and 'from' need not be const.
void flagsThatFit(int *host, size_t n) {
  cl_int err;
  cl_mem from = clCreateBuffer(context, CL_MEM_READ_ONLY, n * sizeof(int), NULL, &err);
  TRY(err);
  cl_mem to = clCreateBuffer(context, CL_MEM_WRITE_ONLY, n * sizeof(int), NULL, &err);
  TRY(err);
  TRY(clEnqueueWriteBuffer(queue, from, CL_TRUE, 0, n * sizeof(int), host, 0, NULL, NULL));
  cl_kernel k = newKernel(Source, "copy");
  SET_ARG(k, 0, from);
  SET_ARG(k, 1, to);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, to, CL_TRUE, 0, n * sizeof(int), host, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(to);
  clReleaseMemObject(from);
}

void hostReadsWriteOnly(void *host) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_HOST_WRITE_ONLY, 64, NULL, &err);
  TRY(err);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads 'buf', which has CL_MEM_HOST_WRITE_ONLY [opencl-mem-flags]
  clReleaseMemObject(buf);
}

void hostWritesReadOnly(void *host) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_HOST_READ_ONLY, 64, NULL, &err);
  TRY(err);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host writes 'buf', which has CL_MEM_HOST_READ_ONLY [opencl-mem-flags]
  clReleaseMemObject(buf);
}

void hostMapsNoAccess(void) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_HOST_NO_ACCESS, 64, NULL, &err);
  TRY(err);
  void *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads 'buf', which has CL_MEM_HOST_NO_ACCESS [opencl-mem-flags]
  TRY(err);
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void copyAndFillAreNotHostAccess(cl_mem other) {
  cl_uchar zero = 0;
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_HOST_NO_ACCESS, 64, NULL, &err);
  TRY(err);
  TRY(clEnqueueFillBuffer(queue, buf, &zero, 1, 0, 64, 0, NULL, NULL));
  TRY(clEnqueueCopyBuffer(queue, buf, other, 0, 0, 64, 0, NULL, NULL));
  clReleaseMemObject(buf);
}
