// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

int main(void) {
  cl_int status;
  cl_event done;
  cl_ulong end;
  cl_command_queue plain = clCreateCommandQueue(context, device, 0, &status);
  TRY(status);
  TRY(clEnqueueMarkerWithWaitList(plain, 0, NULL, &done));
  TRY(clFinish(plain));
  TRY(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
  // CHECK: [opencl-call-order]
  // CHECK: confirmed on {{.*}}: clGetEventProfilingInfo returns CL_PROFILING_INFO_NOT_AVAILABLE

  const char *source = "kernel void idle(void) {}";
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &status);
  TRY(status);
  clCreateKernel(program, "idle", &status);
  // CHECK: [opencl-call-order]
  // CHECK: confirmed on {{.*}}: clCreateKernel returns CL_INVALID_PROGRAM_EXECUTABLE
  return status;
}
