// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  newKernel("kernel void ones(global int *p) { p[get_global_id(0)] = one; }", "ones");
  // CHECK: [opencl-program-source]
  // CHECK: confirmed on {{.*}}: clBuildProgram returns CL_BUILD_PROGRAM_FAILURE
}
