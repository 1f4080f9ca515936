// RUN: %check %s
// Correct code in which a number or a record only looks like a known mistake.

#include "../Inputs/common.h"

static const char *const Source =
    "typedef struct { float x, y; } Point;\n"
    "typedef struct { int count; int spare; float4 bounds; } Header;\n"
    "kernel void move(global Point *p) { p[get_global_id(0)].x += 1; }\n"
    "kernel void count(Header h, global int *out) { *out = h.count; }\n"
    "kernel void copy(global const float *in, global float *out) {\n"
    "  if (in != out) out[get_global_id(0)] = in[get_global_id(0)];\n"
    "}\n";

static cl_mem withFlags(cl_mem_flags flags, size_t size) {
  cl_int err;
  cl_mem buffer = clCreateBuffer(context, flags, size, NULL, &err);
  TRY(err);
  return buffer;
}

void kernelSkipsAnOutputThatIsItsInput(void) {
  size_t n = 64;
  cl_mem data = withFlags(CL_MEM_READ_ONLY, n * sizeof(float));
  cl_kernel k = newKernel(Source, "copy");
  SET_ARG(k, 0, data);
  SET_ARG(k, 1, data);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(data);
}

void bytesMovedEqualTheElementsThatRemain(cl_mem buf) {
  enum { Width = 8, Rows = 10 };
  static float image[Rows * Width];
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 64, image + 2 * Width, 0, NULL, NULL));
}

void hostHoldsBlocksOfTheKernelsRecord(void) {
  struct Point { float x, y; };
  struct Segment { struct Point from, to; } segments[16] = {0};
  size_t n = 32;
  cl_mem buf = newBuffer(sizeof segments);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, sizeof segments, segments, 0, NULL, NULL));
  cl_kernel k = newKernel(Source, "move");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void kernelNeverLooksAtTheMemberThatDiffers(void) {
  struct { int count; float bounds[4]; int spare[3]; } header = {0};
  cl_kernel k = newKernel(Source, "count");
  TRY(clSetKernelArg(k, 0, sizeof header, &header));
  clReleaseKernel(k);
}

void oneByteOfAnElementIsPatched(cl_mem buf, const cl_uint *words) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 3, 1, (const char *)words + 3, 0, NULL, NULL));
}

void originIsTestedAgainstTheDevicesAlignment(cl_mem parent, size_t alignment) {
  cl_buffer_region region = {100, 100};
  if (region.origin % alignment != 0)
    return;
  cl_int err;
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
  TRY(err);
  clReleaseMemObject(part);
}

void hashPicksASlot(cl_uint key) {
  cl_uint slots[256] = {0};
  cl_mem table = newBuffer(sizeof slots);
  cl_uint slot = (key * 2654435761u) >> 24;
  TRY(clEnqueueWriteBuffer(queue, table, CL_TRUE, slot * sizeof key, sizeof key, &key, 0, NULL, NULL));
  clReleaseMemObject(table);
}

void flagsAreAskedForBeforeTheRead(float *to) {
  cl_mem buf = withFlags(CL_MEM_READ_WRITE | CL_MEM_HOST_NO_ACCESS, 64 * sizeof(float));
  cl_mem_flags flags;
  TRY(clGetMemObjectInfo(buf, CL_MEM_FLAGS, sizeof flags, &flags, NULL));
  if (!(flags & CL_MEM_HOST_NO_ACCESS))
    TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 64 * sizeof(float), to, 0, NULL, NULL));
  clReleaseMemObject(buf);
}
