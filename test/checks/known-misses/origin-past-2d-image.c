// RUN: %check %s
// XFAIL: *
// The third coordinate of a 2D image is not checked, even with no mip levels.

#include "../Inputs/common.h"

void upload(const void *host) {
  cl_mem image = newImage(8, 8);
  size_t origin[3] = {0, 0, 1}, region[3] = {8, 8, 1};
  TRY(clEnqueueWriteImage(queue, image, CL_TRUE, origin, region, 0, 0, host, 0, NULL, NULL));
  // CHECK: warning: {{.*}} [opencl-buffer-size-mismatch]
  clReleaseMemObject(image);
}
