// RUN: %check %s
// Transfers past the end, in the C++ bindings.

#include "../Inputs/common.hpp"

void pastDevice(size_t n) {
  std::vector<float> host(n + 2);
  cl::Buffer buf(context, CL_MEM_READ_WRITE, n * sizeof(float));
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, host.size() * sizeof(float), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'n * sizeof(float) + 2 * sizeof(float)' bytes, but 'buf' has only 'n * sizeof(float)' bytes [opencl-buffer-size-mismatch]
}

void pastVector(const cl::Buffer &buf, size_t n) {
  std::vector<int> host(n);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, (n + 1) * sizeof(int), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'n * sizeof(int) + sizeof(int)' bytes, but 'host' has only 'n * sizeof(int)' bytes [opencl-buffer-size-mismatch]
}

void onlyReserved(const cl::Buffer &buf) {
  std::vector<int> host;
  host.reserve(64);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, 64 * sizeof(int), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 256 bytes, but 'host' has only 0 bytes [opencl-buffer-size-mismatch]
}

void resized(const cl::Buffer &buf) {
  std::vector<int> host(1);
  host.resize(64);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, 64 * sizeof(int), host.data());
}

void filledInLoop(const cl::Buffer &buf) {
  std::vector<int> host;
  for (int i = 0; i < 64; ++i)
    host.push_back(i);
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, 64 * sizeof(int), host.data());
}

void load(std::vector<int> &host);
void filledOutOfSight(const cl::Buffer &buf) {
  std::vector<int> host;
  load(host);
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, 64 * sizeof(int), host.data());
}

void bracesMakeOneElement(const cl::Buffer &buf) {
  std::vector<int> host{64};
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, 64 * sizeof(int), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 256 bytes, but 'host' has only 4 bytes [opencl-buffer-size-mismatch]
}

void pastArray(const cl::Buffer &buf, std::array<float, 9> &host) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, 16 * sizeof(float), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 64 bytes, but 'host' has only 36 bytes [opencl-buffer-size-mismatch]
}

void reassigned(const void *host) {
  cl::Buffer buf(context, CL_MEM_READ_WRITE, 64);
  buf = cl::Buffer(context, CL_MEM_READ_WRITE, 4096);
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, 4096, host);
}

void swapped(const void *host) {
  cl::Buffer front(context, CL_MEM_READ_WRITE, 4096), back(context, CL_MEM_READ_WRITE, 64);
  std::swap(front, back);
  queue.enqueueWriteBuffer(back, CL_TRUE, 0, 4096, host);
  queue.enqueueWriteBuffer(front, CL_TRUE, 0, 4096, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 4096 bytes, but 'back' has only 64 bytes [opencl-buffer-size-mismatch]
}

template <typename T> struct Window {
  explicit Window(size_t n) : length(n), remote(context, CL_MEM_READ_WRITE, n * sizeof(T)) {}
  void shiftInto(const cl::Buffer &dst) {
    queue.enqueueCopyBuffer(remote, dst, sizeof(T), 0, length * sizeof(T));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 'n * sizeof(double) + sizeof(double)', but 'remote' has only 'n * sizeof(double)' bytes [opencl-buffer-size-mismatch]
  }
  size_t length;
  cl::Buffer remote;
};

void useWindow(size_t n, const cl::Buffer &dst) { Window<double>(n).shiftInto(dst); }

// The buffer has two defining stores, so its first size says nothing in put().
class Growing {
public:
  Growing() : remote(context, CL_MEM_READ_WRITE, 64) {}
  void grow(size_t size);
  void put(const void *host);

private:
  cl::Buffer remote;
};

void Growing::grow(size_t size) { remote = cl::Buffer(context, CL_MEM_READ_WRITE, size); }
void Growing::put(const void *host) { queue.enqueueWriteBuffer(remote, CL_TRUE, 0, 4096, host); }
