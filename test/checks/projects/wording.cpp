// RUN: %check %s
// Messages name what the user wrote.

#include "../Inputs/common.hpp"

struct Grid {
  size_t cells;
  cl::Buffer remote;
  std::vector<float> host;

  void upload() {
    remote = cl::Buffer(context, CL_MEM_READ_WRITE, 64);
    this->host.resize(32);
    queue.enqueueWriteBuffer(this->remote, CL_TRUE, 0, 32 * sizeof(float), this->host.data());
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'remote' has only 64 bytes [opencl-buffer-size-mismatch]
  }
};

void memberWithItsObject(const cl::Buffer &buf, const Grid &grid) {
  std::vector<float> host(grid.cells);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, grid.cells, host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'grid.cells' counts elements of 'float', which take '4 * grid.cells' bytes [opencl-missing-sizeof]
}

void memberThroughAPointer(Grid *grid, const void *host) {
  grid->remote = cl::Buffer(context, CL_MEM_READ_WRITE, 64);
  queue.enqueueWriteBuffer(grid->remote, CL_TRUE, 0, 128, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'grid->remote' has only 64 bytes [opencl-buffer-size-mismatch]
}

struct Pose {
  float x, y;
  void fetch(const cl::Buffer &buf) { queue.enqueueReadBuffer(buf, CL_TRUE, 0, 64, this); }
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 64 bytes, but 'pose' has only 8 bytes [opencl-buffer-size-mismatch]
};

void objectOfAMethod(const cl::Buffer &buf) {
  Pose pose;
  pose.fetch(buf);
}

cl::Buffer constructor() {
  return cl::Buffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_WRITE_ONLY and CL_MEM_READ_ONLY exclude each other [opencl-mem-flags]
}

void bufferOnTheHeap(const void *host) {
  cl::Buffer *buf = new cl::Buffer(context, CL_MEM_READ_WRITE, 64);
  queue.enqueueWriteBuffer(*buf, CL_TRUE, 0, 128, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but the buffer has only 64 bytes [opencl-buffer-size-mismatch]
  delete buf;
}

void sameCountOnBothBranches(const cl::Buffer &buf, size_t n, bool padded) {
  const size_t padding = 0;
  size_t count = padded ? n + padding : n;
  std::vector<float> host(count);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, count, host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
}

void remainderOfACount(const cl::Buffer &buf, size_t n) {
  std::vector<float> tail(n % 25);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, n % 25, tail.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n % 25' counts elements of 'float', which take '4 * (n % 25)' bytes [opencl-missing-sizeof]
}

void lambdaByItsVariable(int frames) {
  auto mark = [] {
    cl_event done;
    if (clEnqueueMarkerWithWaitList(queue(), 0, nullptr, &done) != CL_SUCCESS)
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'done' is leaked on each call of 'mark' [opencl-object-lifetime]
      std::abort();
  };
  for (int frame = 0; frame < frames; ++frame)
    mark();
}
