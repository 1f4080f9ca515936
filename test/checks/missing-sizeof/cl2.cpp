// RUN: %check %s
// The bindings under their older name.

#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/cl2.hpp>

void count(cl::CommandQueue &queue, const cl::Buffer &buf, std::vector<float> &host) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, host.size(), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'host.size()' counts elements of 'float', which take '4 * host.size()' bytes [opencl-missing-sizeof]
}

void bytes(cl::CommandQueue &queue, const cl::Buffer &buf, std::vector<float> &host) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, host.size() * sizeof(float), host.data());
}

void onDefaultQueue(const cl::Buffer &buf, std::vector<float> &host) {
  cl::enqueueReadBuffer(buf, CL_TRUE, 0, host.size(), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'host.size()' counts elements of 'float', which take '4 * host.size()' bytes [opencl-missing-sizeof]
}
