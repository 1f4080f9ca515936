// RUN: %check %s -- -std=c++20
// XFAIL: *
// The size() of a std::span is not tied to its data().

#include "../Inputs/common.h"
#include <span>

void upload(cl_mem buf, std::span<const float> host) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, host.size(), host.data(), 0, nullptr, nullptr));
  // CHECK: warning: {{.*}} [opencl-missing-sizeof]
}
