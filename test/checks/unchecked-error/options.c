// RUN: %check %s
// RUN: %check %s --option opencl-unchecked-error.ReportDiscards=false --prefix NODISCARDS
// RUN: %check %s --option 'opencl-unchecked-error.IgnoredFunctions=clSet*;clFlush' --prefix IGNORED
// The options of the check. A list of ignored functions replaces the default.

#include "../Inputs/common.h"

void plainDiscard(cl_kernel k, int a) {
  clSetKernelArg(k, 0, sizeof a, &a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' is discarded [opencl-unchecked-error]
}

cl_int overwritten(cl_program program) {
  cl_int err = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clBuildProgram' in 'err' is overwritten before it is read [opencl-unchecked-error]
  // NODISCARDS: :[[@LINE-2]]:{{[0-9]+}}: warning: the status of 'clBuildProgram' in 'err' is overwritten before it is read [opencl-unchecked-error]
  // IGNORED: :[[@LINE-3]]:{{[0-9]+}}: warning: the status of 'clBuildProgram' in 'err' is overwritten before it is read [opencl-unchecked-error]
  err = clFinish(queue);
  return err;
}

void release(cl_mem buf) {
  clReleaseMemObject(buf);
  // IGNORED: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clReleaseMemObject' is discarded [opencl-unchecked-error]
}
