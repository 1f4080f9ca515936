// RUN: %check %s
// Destructors and deleters run when smart pointers and containers let go.

#include "../Inputs/common.h"
#include <memory>
#include <vector>

struct Fence {
  ~Fence() { TRY(clFinish(queue)); }
};

int resetWaits(cl_mem buf) {
  int host;
  auto fence = std::make_unique<Fence>();
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  fence.reset();
  return host;
}

int ownerDiesTooLate(cl_mem buf) {
  int host;
  auto fence = std::make_unique<Fence>();
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  return host;
}

int lastSharerWaits(cl_mem buf) {
  int host;
  {
    auto fence = std::make_shared<Fence>();
    TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  }
  return host;
}

int deleteWaits(cl_mem buf) {
  int host;
  Fence *fence = new Fence;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  delete fence;
  return host;
}

int temporaryWaits(cl_mem buf) {
  int host;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  Fence{};
  return host;
}

int clearedFencesWait(cl_mem buf) {
  int host;
  std::vector<Fence> fences(2);
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  fences.clear();
  return host;
}

int clearedNumbersDoNot(cl_mem buf) {
  int host;
  std::vector<int> numbers(2);
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof host, &host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  numbers.clear();
  return host;
}

struct Release {
  void operator()(cl_mem buf) const { clReleaseMemObject(buf); }
};

void deleterReleasesAfterTheUse(const void *host) {
  cl_mem buf = newBuffer(64);
  std::unique_ptr<_cl_mem, Release> owner(buf);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, nullptr, nullptr));
}

void deleterReleasesBeforeTheUse(const void *host) {
  cl_mem buf = newBuffer(64);
  { std::unique_ptr<_cl_mem, Release> owner(buf); }
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is used after its last reference is gone [opencl-object-lifetime]
}
