// RUN: %check %s
// Ownership in the C++ bindings and in the program's own wrappers.

#include "../Inputs/common.hpp"

static cl_mem create() {
  cl_int err;
  cl_mem raw = clCreateBuffer(context(), CL_MEM_READ_WRITE, 64, nullptr, &err);
  if (err != CL_SUCCESS)
    std::abort();
  return raw;
}

void releasedByHandAndByWrapper() {
  cl::Buffer buf(context, CL_MEM_READ_WRITE, 64);
  clReleaseMemObject(buf());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is released by hand, and again by the wrapper that owns it [opencl-object-lifetime]
}

void adoptedAndReleasedByHand() {
  cl_mem raw = create();
  cl::Buffer buf(raw);
  clReleaseMemObject(raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'raw' is released by hand, and again by the wrapper that owns it [opencl-object-lifetime]
}

void adopted() { cl::Buffer buf(create()); }

void sharedWithRetain() {
  cl_mem raw = create();
  cl::Buffer buf(raw, true);
  clReleaseMemObject(raw);
}

void releasedAndCleared() {
  cl::Buffer buf(context, CL_MEM_READ_WRITE, 64);
  clReleaseMemObject(buf());
  buf() = nullptr;
}

cl_int rawHandleOutlivesWrapper(cl_kernel k) {
  cl_mem raw;
  {
    cl::Buffer buf(context, CL_MEM_READ_WRITE, 64);
    raw = buf();
  }
  return clSetKernelArg(k, 0, sizeof raw, &raw);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is used after its last reference is gone [opencl-object-lifetime]
}

void wrappersInLoop(int frames, const void *host) {
  cl::Event done;
  for (int i = 0; i < frames; ++i) {
    cl::Buffer buf(context, CL_MEM_READ_WRITE, 64);
    cl::Buffer copy = buf;
    queue.enqueueWriteBuffer(copy, CL_TRUE, 0, 64, host, nullptr, &done);
  }
}

struct Owned {
  explicit Owned(cl_mem raw) : raw(raw) {}
  Owned(const Owned &) = delete;
  ~Owned() { clReleaseMemObject(raw); }
  cl_mem raw;
};

void ownersInLoop(int frames, std::vector<cl_mem> &kept) {
  for (int i = 0; i < frames; ++i) {
    Owned owned(create());
    std::shared_ptr<_cl_mem> shared(create(), clReleaseMemObject);
    kept.push_back(create());
  }
}
