// RUN: %confirm %s -- | FileCheck %s
// Replays that need more than the program's own calls.

#include "Inputs/program.h"

void tooLargeToReplay(void) {
  size_t items = 25000000;
  cl_kernel ones = newKernel("kernel void ones(global int *p) { p[get_global_id(0)] = 1; }", "ones");
  cl_mem out = newBuffer(CL_MEM_READ_WRITE, items, NULL);
  // CHECK: [opencl-missing-sizeof]
  // CHECK: confirmed on {{.*}} guard bytes changed
  // CHECK-NEXT: some numbers were chosen
  TRY(clSetKernelArg(ones, 0, sizeof out, &out));
  launch(ones, items);
  exit(0);
}

cl_mem twoMistakes(cl_int *status) {
  cl_buffer_region region = {48, 32};
  // CHECK: warning: 'origin' is {{.*}}, which is no multiple of the base alignment
  // CHECK: confirmed on {{.*}} CL_MISALIGNED_SUB_BUFFER_OFFSET
  cl_mem parent = newBuffer(CL_MEM_READ_WRITE, 64, NULL);
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, status);
  // CHECK: warning: the region ends at byte 80
  // CHECK: confirmed on {{.*}} CL_INVALID_VALUE
  clReleaseMemObject(parent);
  return part;
}

void queueAfterRelease(void) {
  cl_int status;
  cl_command_queue own = clCreateCommandQueue(context, device, 0, &status);
  TRY(status);
  clReleaseCommandQueue(own);
  TRY(clFinish(own));
  // CHECK: [opencl-object-lifetime]
  // CHECK: confirmed on {{.*}}: the reference count of 'own' is 0
}

void programReleasedTwice(const char *source) {
  cl_int status;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  TRY(status);
  clReleaseProgram(program);
  clReleaseProgram(program);
  // CHECK: [opencl-object-lifetime]
  // CHECK: confirmed on {{.*}}: the reference count of 'program' is -1
}

void faultIsPaddedAway(cl_kernel k, cl_event first, cl_event second) {
  size_t items = 1;
  cl_event list[] = {first, second};
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &items, NULL, 3, list, NULL));
  // CHECK: [opencl-event-wait-list]
  // CHECK: inconclusive on {{.*}}: no symptom showed, but the replay has nulls past the wait list
}
