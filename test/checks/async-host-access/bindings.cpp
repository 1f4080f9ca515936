// RUN: %check %s
// Non-blocking transfers in the C++ bindings.

#include "../Inputs/common.hpp"

int readBeforeWait(const cl::Buffer &buf) {
  std::vector<int> host(16);
  queue.enqueueReadBuffer(buf, CL_FALSE, 0, 16 * sizeof(int), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  int first = host[0];
  queue.finish();
  return first;
}

int eventWaits(const cl::Buffer &buf) {
  std::vector<int> host(16);
  cl::Event done;
  queue.enqueueReadBuffer(buf, CL_FALSE, 0, 16 * sizeof(int), host.data(), nullptr, &done);
  size_t last = host.size() - 1;
  done.wait();
  return host[last];
}

int listWaits(const cl::Buffer &buf) {
  int host[2];
  std::vector<cl::Event> done(2);
  for (size_t i = 0; i < 2; ++i)
    queue.enqueueReadBuffer(buf, CL_FALSE, i * sizeof(int), sizeof(int), &host[i], nullptr, &done[i]);
  cl::WaitForEvents(done);
  return host[0] + host[1];
}

void localOfTheLoop(const cl::Buffer &buf) {
  for (int pass = 0; pass < 4; ++pass) {
    std::vector<int> host(16, pass);
    queue.enqueueWriteBuffer(buf, CL_FALSE, 0, 16 * sizeof(int), host.data());
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' leaves its scope before anything waits for this non-blocking 'clEnqueueWriteBuffer' [opencl-async-host-access]
  }
  queue.finish();
}

void deleted(const cl::Buffer &buf) {
  int *host = new int[16]();
  queue.enqueueWriteBuffer(buf, CL_FALSE, 0, 16 * sizeof(int), host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is freed before anything waits for this non-blocking 'clEnqueueWriteBuffer' [opencl-async-host-access]
  delete[] host;
  queue.finish();
}

std::vector<int> storageMovesToTheCaller(const cl::Buffer &buf) {
  std::vector<int> host(16);
  queue.enqueueWriteBuffer(buf, CL_FALSE, 0, 16 * sizeof(int), host.data());
  return host;
}

struct FinishOnExit {
  ~FinishOnExit() { queue.finish(); }
};

void destructorWaits(const cl::Buffer &buf) {
  std::vector<int> host(16);
  FinishOnExit guard;
  queue.enqueueWriteBuffer(buf, CL_FALSE, 0, 16 * sizeof(int), host.data());
}

cl::Buffer backingVectorDies() {
  std::vector<float> host(16);
  return cl::Buffer(context, CL_MEM_USE_HOST_PTR, 16 * sizeof(float), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' leaves its scope while a CL_MEM_USE_HOST_PTR buffer still uses it [opencl-async-host-access]
}

void backingVectorOutlives(void *out) {
  std::vector<float> host(16);
  cl::Buffer buf(context, CL_MEM_USE_HOST_PTR, 16 * sizeof(float), host.data());
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, 16 * sizeof(float), out);
}
