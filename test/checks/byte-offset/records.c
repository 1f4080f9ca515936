// RUN: %check %s
// Offsets into an array of records.

#include "../Inputs/common.h"
#include <stddef.h>

struct Sphere { float centre[3], radius; };

void update(const struct Sphere *sphere, float radius) {
  cl_mem buf = newBuffer(8 * sizeof(struct Sphere));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 3 * sizeof *sphere, sizeof *sphere, sphere, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, offsetof(struct Sphere, radius), sizeof radius, &radius, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void updateByIndex(const struct Sphere *sphere) {
  cl_mem buf = newBuffer(8 * sizeof(struct Sphere));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 3, sizeof *sphere, sphere, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, so 3 points inside a 16-byte 'struct Sphere' [opencl-byte-offset]
  clReleaseMemObject(buf);
}
