// RUN: %check %s
// Three-component vectors sized as three scalars.

#include "../Inputs/common.h"

void hostVectorType(cl_mem buf, size_t n) {
  cl_float3 *points = malloc(n * sizeof(cl_float3));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * 3 * sizeof(float), points, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 12 bytes for each 'cl_float3', which takes 16 [opencl-float3-size]
  free(points);
}

void literalStride(cl_mem buf, size_t n) {
  cl_int3 *cells = malloc(n * sizeof(cl_int3));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * 12, cells, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 12 bytes for each 'cl_int3', which takes 16 [opencl-float3-size]
  free(cells);
}

cl_mem createdFromHostVectors(void) {
  cl_double3 corners[8] = {{{0}}};
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 8 * 3 * sizeof(double), corners, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 24 bytes for each 'cl_double3', which takes 32 [opencl-float3-size]
  TRY(err);
  return buf;
}

void fourScalars(cl_mem buf, size_t n) {
  cl_float3 *points = malloc(n * sizeof(cl_float3));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(cl_float3), points, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * 4 * sizeof(float), points, 0, NULL, NULL));
  free(points);
}

void threeVectorsEach(cl_mem buf, size_t triangles) {
  cl_float3 *corners = malloc(triangles * 3 * sizeof(cl_float3));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, triangles * 3 * sizeof(cl_float3), corners, 0, NULL, NULL));
  free(corners);
}

void packedOnTheHost(cl_mem buf, size_t n) {
  float *xyz = malloc(n * 3 * sizeof(float));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * 3 * sizeof(float), xyz, 0, NULL, NULL));
  free(xyz);
}

static const char *const Source =
    "kernel void clear(global float3 *p) { p[get_global_id(0)] = 0; }\n"
    "kernel void paint(global uchar3 *p) { p[get_global_id(0)] = 9; }\n"
    "kernel void packed(global float *p) {\n"
    "  size_t i = get_global_id(0);\n"
    "  vstore3(2 * vload3(i, p), i, p);\n"
    "}\n"
    "typedef struct { float x, y, z; } Point;\n"
    "kernel void own(global Point *p) { p[get_global_id(0)].z = 0; }\n"
    "kernel void stage(local float3 *t) { t[get_local_id(0)] = 0; }\n"
    "kernel void move(float3 by) {}\n";

void kernelParameter(size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, n * 3 * sizeof(float), NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 12 bytes for each 'float3', which takes 16 [opencl-float3-size]
  TRY(err);
  cl_kernel k = newKernel(Source, "clear");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void kernelParameterPadded(size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, n * sizeof(cl_float3), NULL, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "clear");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void threeBytePixelsThroughWrapper(size_t n) {
  cl_mem buf = newBuffer(n * 3);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 3 bytes for each 'uchar3', which takes 4 [opencl-float3-size]
  cl_kernel k = newKernel(Source, "paint");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void packedWithVload3(size_t n) {
  cl_mem buf = newBuffer(n * 3 * sizeof(float));
  cl_kernel k = newKernel(Source, "packed");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

typedef struct {
  float x, y, z;
} float3;

void ownStructOnBothSides(float3 *points, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof(float3), points, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "own");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void ownStructForBuiltInVector(float3 *points, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof(float3), points, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 12 bytes for each 'float3', which takes 16 [opencl-float3-size]
  TRY(err);
  cl_kernel k = newKernel(Source, "clear");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void localMemory(size_t items) {
  cl_kernel k = newKernel(Source, "stage");
  TRY(clSetKernelArg(k, 0, items * 3 * sizeof(float), NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'arg_size' allows 12 bytes for each 'float3', which takes 16 [opencl-float3-size]
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &items, &items, 0, NULL, NULL));
  clReleaseKernel(k);
}

void byValue(void) {
  float by[3] = {1, 2, 3};
  cl_kernel k = newKernel(Source, "move");
  TRY(clSetKernelArg(k, 0, sizeof by, by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'arg_size' allows 12 bytes for each 'float3', which takes 16 [opencl-float3-size]
  clReleaseKernel(k);
}

void byValuePadded(cl_float3 by) {
  cl_kernel k = newKernel(Source, "move");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  clReleaseKernel(k);
}

void kernelInFile(size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 3 * sizeof(float) * n, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 12 bytes for each 'float3', which takes 16 [opencl-float3-size]
  TRY(err);
  char *source = readFile("Inputs/normals.cl");
  cl_kernel k = newKernel(source, "flip");
  free(source);
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void unknownKernel(cl_kernel k, size_t n) {
  cl_mem buf = newBuffer(n * 3 * sizeof(float));
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseMemObject(buf);
}
