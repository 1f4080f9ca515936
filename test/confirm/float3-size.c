// RUN: %confirm %s -- | FileCheck %s
// RUN: %witnesses %s -- | FileCheck %s --check-prefix=TRACE

#include "Inputs/program.h"

int main(void) {
  cl_kernel ones = newKernel("kernel void ones(global float3 *p) { p[get_global_id(0)] = 1; }", "ones");
  cl_mem points = newBuffer(CL_MEM_READ_WRITE, 64 * 3 * sizeof(float), NULL);
  TRY(clSetKernelArg(ones, 0, sizeof points, &points));
  launch(ones, 64);
}
// CHECK: [opencl-float3-size]
// CHECK: confirmed on {{.*}}: {{[0-9]+}} guard bytes changed past the 768 bytes of 'points'
// CHECK-NEXT: all numbers come from the program

// TRACE: "trace"
// TRACE-SAME: "buffers":[{"guard":512,"stack":[{"file":"{{[^"]*}}program.h","line":14},{"file":"{{[^"]*}}float3-size.c","line":[[@LINE-9]]}]}]
// TRACE-SAME: "call":"clCreateBuffer"
// TRACE-SAME: "corrections":[{"element_size":16,"parameter":"size"}]
// TRACE-SAME: "focus":{"call":"clEnqueueNDRangeKernel"
