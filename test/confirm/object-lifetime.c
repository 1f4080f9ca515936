// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_mem buffer = newBuffer(CL_MEM_READ_WRITE, 64, NULL);
  TRY(clReleaseMemObject(buffer));
  TRY(clReleaseMemObject(buffer));
}
// CHECK: [opencl-object-lifetime]
// CHECK: confirmed on {{.*}}: the reference count of 'buffer' is -1; with the fix, 0
// CHECK-NEXT: all numbers come from the program
