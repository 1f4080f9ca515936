// RUN: %check %s
// Adjacent members of one scalar type may be moved together.

#include "../Inputs/common.h"

struct Plane {
  float normal[3];
  float distance;
  int material;
};

void normalAndDistance(cl_mem buf, const struct Plane *plane) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 4 * sizeof(float), plane->normal, 0, NULL, NULL));
}

void intoAMemberOfAnotherType(cl_mem buf, const struct Plane *plane) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 5 * sizeof(float), plane->normal, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 20 bytes, but 'plane->normal' has only 12 bytes [opencl-buffer-size-mismatch]
}

struct Curves {
  float coefficients[3][3];
  int changed[16];
};

void allRows(cl_mem buf, const struct Curves *curves) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 9 * sizeof(float), curves->coefficients, 0, NULL, NULL));
}

void rowOfThreeAsTwelve(cl_mem buf, const struct Curves *curves) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 12 * sizeof(float), curves->coefficients[2], 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 48 bytes, but 'curves->coefficients' has only 12 bytes from there [opencl-buffer-size-mismatch]
}
