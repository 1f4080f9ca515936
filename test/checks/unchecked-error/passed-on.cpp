// RUN: %check %s
// A helper's own failure code, and an error variable that nothing reads.

#define CL_HPP_TARGET_OPENCL_VERSION 200
#include <CL/opencl.hpp>

static int drain(cl_command_queue queue) {
  if (clFinish(queue) != CL_SUCCESS)
    return -1;
  return 0;
}

int tested(cl_command_queue queue) { return drain(queue) < 0; }

void dropped(cl_command_queue queue) {
  drain(queue);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'drain' is discarded [opencl-unchecked-error]
}

struct Session {
  cl_command_queue queue;
  bool failed;
};

static int drainOrMark(Session *session) {
  if (clFinish(session->queue) != CL_SUCCESS) {
    session->failed = true;
    return -1;
  }
  return 0;
}

bool seenThroughAFlag(Session *session) {
  drainOrMark(session);
  return !session->failed;
}

void neverRead(cl::Context &context) {
  cl_int err;
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, 64, nullptr, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'cl::Buffer' in 'err' is never read [opencl-unchecked-error]
}
