// RUN: %check %s
// The size() of a container changes when the container does.

#include "../Inputs/common.h"
#include <set>
#include <vector>

void unchanged(const std::vector<char> &host) {
  cl_mem buf = newBuffer(host.size());
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, host.size(), host.data(), 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 'host.size() + 1', but 'buf' has only 'host.size()' bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void popped(std::vector<char> &host) {
  cl_mem buf = newBuffer(host.size());
  host.pop_back();
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, host.size(), host.data(), 0, nullptr, nullptr));
  clReleaseMemObject(buf);
}

void dropHeader(std::vector<char> &bytes);

void changedOutOfSight(std::vector<char> &host) {
  cl_mem buf = newBuffer(host.size());
  dropHeader(host);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, host.size(), host.data(), 0, nullptr, nullptr));
  clReleaseMemObject(buf);
}

void grownPastTheBuffer() {
  std::vector<char> host(64);
  cl_mem buf = newBuffer(host.size());
  host.resize(128);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, host.size(), host.data(), 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'buf' has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void setUnchanged(const std::set<int> &keys, const void *host) {
  cl_mem buf = newBuffer(keys.size());
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, keys.size(), host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 'keys.size() + 1', but 'buf' has only 'keys.size()' bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void setShrunk(std::set<int> &keys, const void *host) {
  cl_mem buf = newBuffer(keys.size());
  keys.erase(keys.begin());
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, keys.size(), host, 0, nullptr, nullptr));
  clReleaseMemObject(buf);
}
