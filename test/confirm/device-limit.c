// RUN: %confirm --config='{CheckOptions: {opencl.Device: max-work-group-size=4096}}' %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  size_t items = 65536;
  cl_kernel idle = newKernel("kernel void idle(void) {}", "idle");
  TRY(clEnqueueNDRangeKernel(queue, idle, 1, NULL, &items, &items, 0, NULL, NULL));
  // CHECK: [opencl-device-limit]
  // CHECK: confirmed on {{.*}}: clEnqueueNDRangeKernel returns CL_INVALID_WORK_{{GROUP|ITEM}}_SIZE
}
