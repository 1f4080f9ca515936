// RUN: %check %s
// Virtual calls, stored callables and threads change what their code can reach.

#include "../Inputs/common.h"
#include <functional>
#include <thread>

static cl_mem grown, kept;

struct Policy {
  virtual void prepare() = 0;
};

struct Doubling : Policy {
  void prepare() override {
    clReleaseMemObject(grown);
    grown = newBuffer(128);
  }
};

void overriderReplacesOneOfTwo(Policy &policy, const void *host) {
  grown = newBuffer(64);
  kept = newBuffer(64);
  policy.prepare();
  TRY(clEnqueueWriteBuffer(queue, grown, CL_TRUE, 0, 128, host, 0, nullptr, nullptr));
  TRY(clEnqueueWriteBuffer(queue, kept, CL_TRUE, 0, 128, host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'kept' has only 64 bytes [opencl-buffer-size-mismatch]
}

void knownOverriderIsFollowed(const void *host) {
  Doubling doubling;
  Policy &policy = doubling;
  grown = newBuffer(64);
  policy.prepare();
  TRY(clEnqueueWriteBuffer(queue, grown, CL_TRUE, 0, 128, host, 0, nullptr, nullptr));
  TRY(clEnqueueWriteBuffer(queue, grown, CL_TRUE, 0, 256, host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 256 bytes, but 'grown' has only 128 bytes [opencl-buffer-size-mismatch]
}

void storedLambdaSetsItsCapture(cl_mem buf) {
  char host[64];
  size_t captured, other = 128;
  std::function<void()> shrink = [&captured] { captured = 64; };
  captured = 128;
  shrink();
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, captured, host, 0, nullptr, nullptr));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, other, host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
}

int storedLambdaWaits(cl_mem buf) {
  int host;
  std::function<void()> wait = [] { TRY(clFinish(queue)); };
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  wait();
  return host;
}

int storedLambdaRunsTooLate(cl_mem buf) {
  int host;
  std::function<void()> wait = [] { TRY(clFinish(queue)); };
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  int result = host;
  wait();
  return result;
}

void threadSetsItsCapture(cl_mem buf) {
  char host[64];
  size_t captured = 128, other = 128;
  std::thread worker([&captured] { captured = 64; });
  worker.join();
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, captured, host, 0, nullptr, nullptr));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, other, host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
}
