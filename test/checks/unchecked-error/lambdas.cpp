// RUN: %check %s
// A status that a lambda captures by reference is the enclosing function's.

#include "../Inputs/common.h"

cl_mem testedInTheLambda() {
  cl_int err;
  cl_mem buf;
  auto allocate = [&] {
    buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, nullptr, &err);
    TRY(err);
  };
  allocate();
  return buf;
}

void testedAfterTheLambda(cl_mem buf, const void *host) {
  cl_int err;
  auto upload = [&] { err = clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, nullptr, nullptr); };
  upload();
  TRY(err);
}

void testedByALambda(cl_mem buf, const void *host) {
  cl_int err;
  auto check = [&] { TRY(err); };
  err = clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, nullptr, nullptr);
  check();
}

void lambdaCapturesSomethingElse(cl_mem buf, const void *host) {
  cl_int err, other = CL_SUCCESS;
  auto check = [&] { TRY(other); };
  err = clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, nullptr, nullptr);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clEnqueueWriteBuffer' in 'err' is never read [opencl-unchecked-error]
  check();
}
