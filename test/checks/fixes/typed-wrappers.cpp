// RUN: %check %s
// The fix goes where the unit changes: inside a wrapper that takes elements.

#include "../Inputs/common.h"

static void downloadFloats(cl_mem buf, float *to, size_t count) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, count, to, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, count * sizeof(float), to, 0, nullptr, nullptr));
}

void throughAFunction(cl_mem buf, size_t n) {
  float *host = new float[n];
  downloadFloats(buf, host, n);
  // CHECK-FIXES: {{^}}  downloadFloats(buf, host, n);
  delete[] host;
}

template <typename T> struct Array {
  explicit Array(size_t count) : count(count) {
    cl_int err;
    mem = clCreateBuffer(context, CL_MEM_READ_WRITE, count, nullptr, &err);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
    // CHECK-FIXES: {{^}}    mem = clCreateBuffer(context, CL_MEM_READ_WRITE, count * sizeof(T), nullptr, &err);
    TRY(err);
  }
  ~Array() { clReleaseMemObject(mem); }
  void put(const T *host) { TRY(clEnqueueWriteBuffer(queue, mem, CL_TRUE, 0, count * sizeof(T), host, 0, nullptr, nullptr)); }
  size_t count;
  cl_mem mem;
};

void throughAConstructor(const float *host, size_t n) {
  Array<float> array(n);
  // CHECK-FIXES: {{^}}  Array<float> array(n);
  array.put(host);
}
