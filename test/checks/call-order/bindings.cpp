// RUN: %check %s
// The order of calls in the C++ bindings.

#include "../Inputs/common.hpp"

void beforeTheBuild() {
  cl::Program program(context, "kernel void k(void) {}");
  cl::Kernel k(program, "k");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: a kernel is asked of 'program' before it is built (CL_INVALID_PROGRAM_EXECUTABLE) [opencl-call-order]
}

void builtByConstructor() {
  cl::Program program(context, "kernel void k(void) {}", true);
  cl::Kernel k(program, "k");
}

void kernelEndsBeforeRebuild() {
  cl::Program program = newProgram("kernel void k(void) {}");
  { cl::Kernel k(program, "k"); }
  program.build("-DFAST");
}

cl_ulong noProfiling(const cl::Kernel &k) {
  cl::CommandQueue own(context, device);
  cl::Event done;
  own.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(1), cl::NullRange, nullptr, &done);
  done.wait();
  return done.getProfilingInfo<CL_PROFILING_COMMAND_END>();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the times of 'done' are read, but its queue lacks CL_QUEUE_PROFILING_ENABLE (CL_PROFILING_INFO_NOT_AVAILABLE) [opencl-call-order]
}

cl_ulong profiled(const cl::Kernel &k) {
  cl::CommandQueue own(context, device, CL_QUEUE_PROFILING_ENABLE);
  cl::Event done;
  own.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(1), cl::NullRange, nullptr, &done);
  done.wait();
  return done.getProfilingInfo<CL_PROFILING_COMMAND_END>();
}

void setTooLate(const cl::Kernel &k) {
  cl::UserEvent gate(context);
  std::vector<cl::Event> after{gate};
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(1), cl::NullRange, &after);
  queue.finish();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this waits for ever, as nothing has set the user event 'gate' [opencl-call-order]
  gate.setStatus(CL_COMPLETE);
}

void setInTime(const cl::Kernel &k) {
  cl::UserEvent gate(context);
  std::vector<cl::Event> after{gate};
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(1), cl::NullRange, &after);
  gate.setStatus(CL_COMPLETE);
  queue.finish();
}
