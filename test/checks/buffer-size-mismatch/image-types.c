// RUN: %check %s
// An image's type decides which of height, depth and array size mean anything.

#include "../Inputs/common.h"

static const cl_image_format Format = {CL_RGBA, CL_UNORM_INT8};
static const size_t Zero[3] = {0, 0, 0};

static cl_mem describedImage(cl_image_desc desc) {
  cl_int err;
  cl_mem image = clCreateImage(context, CL_MEM_READ_WRITE, &Format, &desc, NULL, &err);
  TRY(err);
  return image;
}

void layersOfA1DArray(const void *host) {
  cl_mem image = describedImage((cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE1D_ARRAY, .image_width = 8, .image_height = 1, .image_array_size = 4});
  size_t all[3] = {8, 4, 1}, more[3] = {8, 5, 1};
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, Zero, all, 0, 0, host, 0, NULL, NULL));
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, Zero, more, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region' reaches pixel 5 in dimension 1, but 'image' has only 'image_array_size' (4) [opencl-buffer-size-mismatch]
  clReleaseMemObject(image);
}

void layersOfA2DArray(const void *host) {
  cl_mem image = describedImage((cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D_ARRAY, .image_width = 8, .image_height = 8, .image_depth = 1, .image_array_size = 4});
  size_t all[3] = {8, 8, 4}, more[3] = {8, 8, 5};
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, Zero, all, 0, 0, host, 0, NULL, NULL));
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, Zero, more, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region' reaches pixel 5 in dimension 2, but 'image' has only 'image_array_size' (4) [opencl-buffer-size-mismatch]
  clReleaseMemObject(image);
}

cl_mem depthIsUnusedIn2D(cl_int *err) {
  static cl_uchar pixels[8 * 8 * 4];
  cl_image_desc desc = {.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 8, .image_height = 8, .image_depth = 4};
  return clCreateImage(context, CL_MEM_COPY_HOST_PTR, &Format, &desc, pixels, err);
}

void depthCountsIn3D(const void *host) {
  cl_mem image = describedImage((cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE3D, .image_width = 8, .image_height = 8, .image_depth = 4, .image_array_size = 5});
  size_t all[3] = {8, 8, 4}, more[3] = {8, 8, 5};
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, Zero, all, 0, 0, host, 0, NULL, NULL));
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, Zero, more, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region' reaches pixel 5 in dimension 2, but 'image' has only 'image_depth' (4) [opencl-buffer-size-mismatch]
  clReleaseMemObject(image);
}

void originNamesAMipLevel(const void *host) {
  cl_mem image = describedImage((cl_image_desc){.image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 8, .image_height = 8, .image_depth = 1, .num_mip_levels = 3});
  size_t level1[3] = {0, 0, 1}, half[3] = {4, 4, 1}, wide[3] = {9, 4, 1};
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, level1, half, 0, 0, host, 0, NULL, NULL));
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, Zero, wide, 0, 0, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region' reaches pixel 9 in dimension 0, but 'image' has only 'image_width' (8) [opencl-buffer-size-mismatch]
  clReleaseMemObject(image);
}
