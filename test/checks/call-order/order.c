// RUN: %check %s
// Calls that come before the build, wait, flush or signal that they need.

#include "../Inputs/common.h"

static cl_program newProgram(void) {
  const char *source = "kernel void k(void) {}";
  cl_int err;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
  TRY(err);
  return program;
}

cl_kernel beforeTheBuild(cl_int *err) {
  cl_program program = newProgram();
  cl_kernel k = clCreateKernel(program, "k", err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a kernel is asked of 'program' before it is built (CL_INVALID_PROGRAM_EXECUTABLE) [opencl-call-order]
  clReleaseProgram(program);
  return k;
}

cl_kernel builtOutOfSight(void (*build)(cl_program), cl_int *err) {
  cl_program program = newProgram();
  build(program);
  cl_kernel k = clCreateKernel(program, "k", err);
  clReleaseProgram(program);
  return k;
}

void rebuild(void) {
  cl_int err;
  cl_program program = newProgram();
  TRY(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  cl_kernel k = clCreateKernel(program, "k", &err);
  TRY(err);
  TRY(clBuildProgram(program, 0, NULL, "-DFAST", NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'program' is built again while it has a kernel (CL_INVALID_OPERATION) [opencl-call-order]
  clReleaseKernel(k);
  TRY(clBuildProgram(program, 0, NULL, "-DFAST", NULL, NULL));
  clReleaseProgram(program);
}

#define START(properties)                                                      \
  cl_int err;                                                                  \
  cl_event done;                                                               \
  cl_command_queue own = clCreateCommandQueue(context, device, properties, &err); \
  TRY(err);                                                                    \
  TRY(clEnqueueTask(own, k, 0, NULL, &done))
#define END clReleaseEvent(done), clReleaseCommandQueue(own)

void noProfiling(cl_kernel k, cl_ulong *end) {
  START(0);
  TRY(clFinish(own));
  TRY(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof *end, end, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the times of 'done' are read, but its queue lacks CL_QUEUE_PROFILING_ENABLE (CL_PROFILING_INFO_NOT_AVAILABLE) [opencl-call-order]
  END;
}

void notYetEnded(cl_kernel k, cl_ulong *end) {
  START(CL_QUEUE_PROFILING_ENABLE);
  TRY(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof *end, end, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the times of 'done' are read before anything waits for it (CL_PROFILING_INFO_NOT_AVAILABLE) [opencl-call-order]
  END;
}

void endedByLaterRead(cl_kernel k, cl_mem buffer, cl_ulong *end) {
  START(CL_QUEUE_PROFILING_ENABLE);
  TRY(clEnqueueReadBuffer(own, buffer, CL_TRUE, 0, sizeof *end, end, 0, NULL, NULL));
  TRY(clGetEventProfilingInfo(done, CL_PROFILING_COMMAND_END, sizeof *end, end, NULL));
  END;
}

void pollWithoutFlush(cl_kernel k) {
  START(0);
  cl_int status;
  do
    TRY(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'done' is polled, but nothing flushes its queue, so its command need never start [opencl-call-order]
  while (status > CL_COMPLETE);
  END;
}

void pollAfterFlush(cl_kernel k) {
  START(0);
  TRY(clFlush(own));
  cl_int status;
  do
    TRY(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
  while (status > CL_COMPLETE);
  END;
}

void pollAWhile(cl_kernel k) {
  START(0);
  cl_int status = CL_QUEUED;
  for (int tries = 0; tries < 1000 && status != CL_COMPLETE; ++tries)
    TRY(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL));
  TRY(clWaitForEvents(1, &done));
  END;
}

void setTooLate(cl_kernel k) {
  cl_int err;
  cl_event gate = clCreateUserEvent(context, &err);
  TRY(err);
  TRY(clEnqueueTask(queue, k, 1, &gate, NULL));
  TRY(clFinish(queue));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this waits for ever, as nothing has set the user event 'gate' [opencl-call-order]
  TRY(clSetUserEventStatus(gate, CL_COMPLETE));
  clReleaseEvent(gate);
}

void setByAnotherThread(cl_kernel k, void (*handOver)(cl_event)) {
  cl_int err;
  cl_event gate = clCreateUserEvent(context, &err);
  TRY(err);
  handOver(gate);
  TRY(clEnqueueTask(queue, k, 1, &gate, NULL));
  TRY(clFinish(queue));
  clReleaseEvent(gate);
}
