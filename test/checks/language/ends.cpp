// RUN: %check %s -- -std=c++17
// RUN: %check %s -- -std=c++14
// Temporaries, smart pointers and containers end what they hold.

#include "../Inputs/common.hpp"

static cl_int read(cl_mem buffer, void *host) {
  return clEnqueueReadBuffer(queue(), buffer, CL_TRUE, 0, 64, host, 0, nullptr, nullptr);
}

cl_int fromTemporary(void *host) {
  cl_mem raw = cl::Buffer(context, CL_MEM_READ_WRITE, 64)();
  return read(raw, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'raw' is used after its last reference is gone [opencl-object-lifetime]
}

cl_int movedFromTemporary(void *host) {
  cl::Buffer kept = cl::Buffer(context, CL_MEM_READ_WRITE, 64), assigned;
  assigned = cl::Buffer(context, CL_MEM_READ_WRITE, 64);
  std::vector<cl::Buffer> listed{cl::Buffer(context, CL_MEM_READ_WRITE, 64)};
  listed.push_back(cl::Buffer(context, CL_MEM_READ_WRITE, 64));
  return read(kept(), host) | read(assigned(), host) | read(listed[0](), host) | read(listed[1](), host);
}

struct Owner {
  Owner() : handle(clCreateBuffer(context(), CL_MEM_READ_WRITE, 64, nullptr, nullptr)) {
    if (!handle)
      std::abort();
  }
  Owner(const Owner &) = delete;
  ~Owner() { clReleaseMemObject(handle); }
  cl_mem handle;
};

cl_int afterReset(void *host) {
  auto owner = std::make_unique<Owner>();
  cl_mem raw = owner->handle;
  owner.reset();
  return read(raw, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'handle' is used after its last reference is gone [opencl-object-lifetime]
}

cl_int afterClear(void *host) {
  std::vector<std::unique_ptr<Owner>> owners;
  owners.push_back(std::make_unique<Owner>());
  cl_mem raw = owners[0]->handle;
  owners.clear();
  return read(raw, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'handle' is used after its last reference is gone [opencl-object-lifetime]
}
