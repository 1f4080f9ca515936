// RUN: %check %s
// Kernels that pass the ends of SVM, of images, and of a buffer's start.

#include "../Inputs/common.h"

#define LAUNCH(kernel, dimensions, global, local) \
  TRY(clEnqueueNDRangeKernel(queue, kernel, dimensions, NULL, global, local, 0, NULL, NULL))

static const char *const Source =
    "kernel void mark(global int *out) { out[get_global_id(0)] = 1; }\n"
    "kernel void back(global int *out) { int i = get_global_id(0); out[i - 1] = i; }\n"
    "kernel void sign_of(global int *out, global const int *in) {\n"
    "  size_t i = get_global_id(0);\n"
    "  if (in[0] < 0) out[i] = -1; else out[i] = 1;\n"
    "}\n"
    "kernel void paint(write_only image2d_t to) {\n"
    "  write_imagef(to, (int2)(get_global_id(0), get_global_id(1)), (float4)(1));\n"
    "}\n"
    "kernel void guarded(global int *out, uint n) { if (get_global_id(0) < n) out[get_global_id(0)] = 1; }";

void pastSvm(void) {
  cl_kernel k = newKernel(Source, "mark");
  int *data = clSVMAlloc(context, CL_MEM_READ_WRITE, 16 * sizeof(int), 0);
  if (!data)
    exit(1);
  size_t items = 20;
  TRY(clSetKernelArgSVMPointer(k, 0, data));
  LAUNCH(k, 1, &items, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'mark' to byte 80 of 'data', which has only 64 bytes [opencl-ndrange]
  TRY(clFinish(queue));
  clSVMFree(context, data);
  clReleaseKernel(k);
}

void belowStart(void) {
  cl_kernel k = newKernel(Source, "back");
  cl_mem buf = newBuffer(16 * sizeof(cl_int));
  size_t items = 16;
  SET_ARG(k, 0, buf);
  LAUNCH(k, 1, &items, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'back' 4 bytes below the start of 'out' [opencl-ndrange]
  clReleaseMemObject(buf);
  clReleaseKernel(k);
}

void inBothArms(cl_mem in) {
  cl_kernel k = newKernel(Source, "sign_of");
  cl_mem buf = newBuffer(16 * sizeof(cl_int));
  size_t items = 20;
  SET_ARG(k, 0, buf);
  SET_ARG(k, 1, in);
  LAUNCH(k, 1, &items, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'sign_of' to byte 80 of 'buf', which has only 64 bytes [opencl-ndrange]
  clReleaseMemObject(buf);
  clReleaseKernel(k);
}

void pastImage(void) {
  cl_kernel k = newKernel(Source, "paint");
  cl_mem image = newImage(32, 16);
  size_t right[2] = {32, 16}, turned[2] = {16, 32};
  SET_ARG(k, 0, image);
  LAUNCH(k, 2, right, NULL);
  LAUNCH(k, 2, turned, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'paint' to pixel 32 in dimension 1 of 'image', which has only 16 [opencl-ndrange]
  clReleaseMemObject(image);
  clReleaseKernel(k);
}

void queriedGroup(cl_mem buf, cl_uint n) {
  cl_kernel k = newKernel(Source, "guarded");
  size_t group;
  TRY(clGetKernelWorkGroupInfo(k, device, CL_KERNEL_WORK_GROUP_SIZE, sizeof group, &group, NULL));
  size_t rounded = (n + group - 1) / group * group, fixed = ((size_t)n + 63) / 64 * 64;
  SET_ARG(k, 0, buf);
  SET_ARG(k, 1, n);
  LAUNCH(k, 1, &rounded, &group);
  LAUNCH(k, 1, &fixed, &group);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the global size '64 * ((n + 63) / 64)' is not rounded to the local size 'group', which may be 192, in dimension 0 [opencl-ndrange]
  clReleaseKernel(k);
}
