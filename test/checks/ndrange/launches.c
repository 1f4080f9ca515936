// RUN: %check %s
// Launch ranges that disagree with the buffers, the kernel or themselves.

#include "../Inputs/common.h"

static const char *const Source =
    "kernel void plain(global float *p) { p[get_global_id(0)] = 0; }\n"
    "kernel void guarded(global float *p, uint n) { if (get_global_id(0) < n) p[get_global_id(0)] = 0; }\n"
    "kernel void early(global float *p, uint n) { uint i = get_global_id(0); if (i >= n) return; p[i] = 0; }\n"
    "kernel void loose(global float *p, uint n) { uint i = get_global_id(0); if (i > n) return; p[i] = 0; }\n"
    "kernel void clamped(global float *p, uint n) { p[min((uint)get_global_id(0), n - 1)] = 0; }\n"
    "kernel void strided(global float *p, uint n) {\n"
    "  for (uint i = get_global_id(0); i < n; i += get_global_size(0)) p[i] = 0;\n"
    "}\n"
    "void zero(global float *p, size_t i) { p[i] = 0; }\n"
    "kernel void next(global float *p) { zero(p, get_global_id(0) + 1); }\n"
    "kernel void quads(global float *p) { vstore4((float4)(0), get_global_id(0), p); }\n"
    "kernel void runs(global float *p) { for (int j = 0; j < 8; j++) p[get_global_id(0) * 8 + j] = 0; }\n"
    "kernel void groups(global float *p) { p[get_group_id(0)] = 0; }\n"
    "kernel void grid(global float *p, uint w) { p[get_global_id(1) * w + get_global_id(0)] = 0; }\n";

void exact(size_t n) {
  cl_mem buf = newBuffer(n * sizeof(float));
  cl_kernel k = newKernel(Source, "plain");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void offsetPlusWholeRange(size_t n) {
  size_t offset = 16;
  cl_mem buf = newBuffer(n * sizeof(float));
  cl_kernel k = newKernel(Source, "plain");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, &offset, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'plain' to byte '4 * n + 64' of 'buf', which has only 'n * sizeof(float)' bytes [opencl-ndrange]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void slices(size_t count) {
  cl_mem buf = newBuffer(count * 64 * sizeof(float));
  cl_kernel k = newKernel(Source, "plain");
  SET_ARG(k, 0, buf);
  for (size_t i = 0; i < count; i++) {
    size_t offset = i * 64, global = 64;
    TRY(clEnqueueNDRangeKernel(queue, k, 1, &offset, &global, NULL, 0, NULL, NULL));
  }
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void roundedUpWithoutGuard(void) {
  size_t n = 1000, local = 64, global = (n + local - 1) / local * local;
  cl_mem buf = newBuffer(n * sizeof(float));
  cl_kernel k = newKernel(Source, "plain");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'plain' to byte 4096 of 'buf', which has only 4000 bytes [opencl-ndrange]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

static void launchRoundedUp(const char *name) {
  cl_uint n = 1000;
  size_t local = 64, global = 1024;
  cl_mem buf = newBuffer(n * sizeof(float));
  cl_kernel k = newKernel(Source, name);
  SET_ARG(k, 0, buf);
  SET_ARG(k, 1, n);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void roundedUpWithGuards(void) {
  launchRoundedUp("guarded");
  launchRoundedUp("early");
  launchRoundedUp("clamped");
  launchRoundedUp("strided");
}

void guardOffByOne(void) {
  cl_uint n = 1000;
  size_t global = 1024;
  cl_mem buf = newBuffer(n * sizeof(float));
  cl_kernel k = newKernel(Source, "loose");
  SET_ARG(k, 0, buf);
  SET_ARG(k, 1, n);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'loose' to byte 4004 of 'buf', which has only 4000 bytes [opencl-ndrange]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void throughKernelHelper(size_t n) {
  cl_mem buf = newBuffer(n * sizeof(float));
  cl_kernel k = newKernel(Source, "next");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'next' to byte '4 * n + 4' of 'buf', which has only 'n * sizeof(float)' bytes [opencl-ndrange]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void vectorStores(void) {
  size_t fits = 64, tooMany = 65;
  cl_mem buf = newBuffer(256 * sizeof(float));
  cl_kernel k = newKernel(Source, "quads");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &fits, NULL, 0, NULL, NULL));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &tooMany, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'quads' to byte 1040 of 'buf', which has only 1024 bytes [opencl-ndrange]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void loopInKernel(void) {
  size_t fits = 32, tooMany = 33;
  cl_mem buf = newBuffer(256 * sizeof(float));
  cl_kernel k = newKernel(Source, "runs");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &fits, NULL, 0, NULL, NULL));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &tooMany, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'runs' to byte 1056 of 'buf', which has only 1024 bytes [opencl-ndrange]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void oneResultPerGroup(size_t groups) {
  size_t local = 64, global = groups * local;
  cl_mem buf = newBuffer(groups * sizeof(float));
  cl_kernel k = newKernel(Source, "groups");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void dimensionsSwapped(void) {
  cl_uint width = 32, height = 8;
  size_t right[2] = {width, height}, swapped[2] = {height, width};
  cl_mem buf = newBuffer(width * height * sizeof(float));
  cl_kernel k = newKernel(Source, "grid");
  SET_ARG(k, 0, buf);
  SET_ARG(k, 1, width);
  TRY(clEnqueueNDRangeKernel(queue, k, 2, NULL, right, NULL, 0, NULL, NULL));
  TRY(clEnqueueNDRangeKernel(queue, k, 2, NULL, swapped, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'grid' to byte 4000 of 'buf', which has only 1024 bytes [opencl-ndrange]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void tooFewDimensionsForKernel(cl_mem buf, cl_uint width, size_t height) {
  size_t global = width * height;
  cl_kernel k = newKernel(Source, "grid");
  SET_ARG(k, 0, buf);
  SET_ARG(k, 1, width);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'grid' uses dimension 1, but the launch has only 1 [opencl-ndrange]
  clReleaseKernel(k);
}

void notAMultiple(cl_mem buf) {
  size_t global = 1000, local = 64;
  cl_kernel k = newKernel(Source, "plain");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the global size 'global' (1000) is no multiple of the local size 'local' (64) in dimension 0 [opencl-ndrange]
  clReleaseKernel(k);
}

void symbolicRemainder(cl_mem buf, size_t groups) {
  size_t local = 64, global = groups * 64 + 1;
  cl_kernel k = newKernel(Source, "plain");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the global size '64 * groups + 1' is no multiple of the local size 'local' (64) in dimension 0 [opencl-ndrange]
  clReleaseKernel(k);
}

void unknownOrRounded(cl_mem buf, size_t n) {
  size_t local = 64, rounded = (n + 63) & ~(size_t)63;
  cl_kernel k = newKernel(Source, "plain");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, &local, 0, NULL, NULL));
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &rounded, &local, 0, NULL, NULL));
  clReleaseKernel(k);
}

void arrayShorterThanWorkDim(cl_kernel k) {
  size_t global[2] = {64, 64};
  TRY(clEnqueueNDRangeKernel(queue, k, 3, NULL, global, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 3 dimensions, but 'global_work_size' has 2 numbers [opencl-ndrange]
}

void scalarLocalForTwoDimensions(cl_kernel k) {
  size_t global[2] = {64, 64}, local = 8;
  TRY(clEnqueueNDRangeKernel(queue, k, 2, NULL, global, &local, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 2 dimensions, but 'local_work_size' has 1 number [opencl-ndrange]
}

void arrayLongerThanWorkDim(cl_kernel k) {
  size_t global[3] = {64, 1, 1};
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, global, NULL, 0, NULL, NULL));
}

void arrayOfInt(cl_kernel k) {
  int global[2] = {64, 64};
  TRY(clEnqueueNDRangeKernel(queue, k, 2, NULL, (const size_t *)global, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 2 dimensions, but 'global_work_size' has 1 number [opencl-ndrange]
}

static void launch(cl_kernel k, size_t global) {
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, NULL, 0, NULL, NULL));
}

void throughWrapper(size_t n) {
  cl_mem buf = newBuffer(n * sizeof(float));
  cl_kernel k = newKernel(Source, "plain");
  SET_ARG(k, 0, buf);
  launch(k, n + 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'plain' to byte '4 * n + 4' of 'buf', which has only 'n * sizeof(float)' bytes [opencl-ndrange]
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

// The range is right for some arguments, but not for the default.
int main(int argc, char **argv) {
  size_t items = argc > 1 ? atoi(argv[1]) : 1024;
  cl_mem buf = newBuffer(1000 * sizeof(float));
  cl_kernel k = newKernel("kernel void clear(global float *p) { p[get_global_id(0)] = 0; }", "clear");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &items, NULL, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'clear' to byte 4096 of 'buf', which has only 4000 bytes [opencl-ndrange]
}
