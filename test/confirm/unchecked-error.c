// RUN: %confirm %s -- | FileCheck %s
// RUN: %confirm --format=json %s -- | FileCheck %s --check-prefix=JSON

#include "Inputs/program.h"

int main(void) {
  int values[] = {7, 8, 9};
  cl_mem buffer = newBuffer(CL_MEM_READ_WRITE, sizeof values, NULL);
  clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL);
}
// CHECK: [opencl-unchecked-error]
// CHECK: confirmed on {{.*}}: clEnqueueWriteBuffer was made to fail {{.*}}: element 0 reads 0; had it succeeded, 7
// JSON: "basis": "injected"

void unknownKernel(cl_kernel kernel, int number) {
  clSetKernelArg(kernel, 3, sizeof number, &number);
}
// CHECK: [opencl-unchecked-error]
// CHECK: confirmed on {{.*}}: clSetKernelArg was made to fail {{.*}} CL_INVALID_KERNEL_ARGS
// CHECK-NEXT: some numbers were chosen

void flush(void) { clFlush(queue); }
// CHECK: [opencl-unchecked-error]
// CHECK: inconclusive: {{.*}}cannot show what follows when 'clFlush' fails

// The evaluation does not follow an error exit, so stand-ins make the call.
void onAnErrorExit(cl_device_id device, cl_uint *units) {
  if (clFinish(queue) != CL_SUCCESS) {
    clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof *units, units, NULL);
    exit(1);
  }
}
// CHECK: [opencl-unchecked-error]
// CHECK: confirmed on {{.*}}: clGetDeviceInfo was made to fail
