// RUN: %check %s
// Text that is written over in place is no longer known.

#include "../Inputs/common.h"

void widened(double by) {
  char source[] = "kernel void tune(float  by) {}";
  char *type = strstr(source, "float ");
  if (type)
    memcpy(type, "double", 6);
  cl_kernel k = newKernel(source, "tune");
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}
