// RUN: %check %s
// Copies, sub-buffers, images and maps, and what kernels demand of them.

#include "../Inputs/common.h"

void overlap(cl_mem buffer) {
  TRY(clEnqueueCopyBuffer(queue, buffer, buffer, 0, 16, 32, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source and the destination of the copy overlap (CL_MEM_COPY_OVERLAP) [opencl-invalid-argument]
}

void halves(cl_mem buffer, size_t half) {
  TRY(clEnqueueCopyBuffer(queue, buffer, buffer, 0, half, half, 0, NULL, NULL));
}

cl_mem widerAccess(cl_int *err) {
  cl_mem parent = clCreateBuffer(context, CL_MEM_READ_ONLY, 4096, NULL, err);
  TRY(*err);
  cl_buffer_region region = {0, 1024};
  cl_mem part = clCreateSubBuffer(parent, CL_MEM_READ_WRITE, CL_BUFFER_CREATE_TYPE_REGION, &region, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the sub-buffer asks for CL_MEM_READ_WRITE, but 'parent' has CL_MEM_READ_ONLY (CL_INVALID_VALUE) [opencl-invalid-argument]
  clReleaseMemObject(parent);
  return part;
}

cl_mem pitchWithoutData(cl_int *err) {
  cl_image_format format = {CL_RGBA, CL_FLOAT};
  cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 8, .image_height = 8,
                        .image_row_pitch = 128};
  return clCreateImage(context, CL_MEM_READ_WRITE, &format, &desc, NULL, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'image_row_pitch' is 'desc.image_row_pitch' (128), but must be 0 with no host pointer (CL_INVALID_IMAGE_DESCRIPTOR) [opencl-invalid-argument]
}

cl_mem unusedDepth(cl_int *err) {
  cl_image_format format = {CL_RGBA, CL_FLOAT};
  cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 8, .image_height = 8};
  return clCreateImage(context, CL_MEM_READ_WRITE, &format, &desc, NULL, err);
}

void writeThroughReadMap(cl_mem buffer) {
  cl_int err;
  int *data = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 16, 0, NULL, NULL, &err);
  TRY(err);
  data[0] = 1;
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'data' is written, but it is mapped with CL_MAP_READ alone [opencl-invalid-argument]
  TRY(clEnqueueUnmapMemObject(queue, buffer, data, 0, NULL, NULL));
}

static const char *source =
    "__attribute__((reqd_work_group_size(64, 1, 1))) kernel void fixed(void) {}"
    "kernel void tiled(void) { local int tile[64]; tile[get_local_id(0)] = 0; }"
    "kernel void volume(read_only image3d_t in) {}";

static void launch(const char *name, size_t local) {
  size_t global = 1024;
  cl_kernel k = newKernel(source, name);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
  clReleaseKernel(k);
}

void otherGroup(void) {
  launch("fixed", 32);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the local size is 32 in dimension 0, but kernel 'fixed' requires 64 (CL_INVALID_WORK_GROUP_SIZE) [opencl-invalid-argument]
}

void groupPastArray(void) {
  launch("tiled", 128);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the work-group takes kernel 'tiled' to byte 512 of its array 'tile', which has only 256 bytes [opencl-invalid-argument]
}

void suitableGroups(void) {
  launch("fixed", 64);
  launch("tiled", 32);
}

void flatForVolume(void) {
  cl_kernel k = newKernel(source, "volume");
  cl_mem image = newImage(8, 8);
  SET_ARG(k, 0, image);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'in' of kernel 'volume' is 'image3d_t', but 'image' is an 'image2d_t' (CL_INVALID_MEM_OBJECT) [opencl-invalid-argument]
  clReleaseMemObject(image);
  clReleaseKernel(k);
}
