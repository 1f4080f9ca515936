// RUN: %check %s
// Element indices as byte offsets in the C++ bindings.

#include "../Inputs/common.hpp"

void readOne(const cl::Buffer &buf, std::vector<float> &host, size_t i) {
  queue.enqueueReadBuffer(buf, CL_TRUE, i, sizeof(float), &host[i]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'i' counts elements of 'float', which take '4 * i' bytes [opencl-byte-offset]
}

void readOneScaled(const cl::Buffer &buf, std::vector<float> &host, size_t i) {
  queue.enqueueReadBuffer(buf, CL_TRUE, i * sizeof(float), sizeof(float), &host[i]);
}

void append(const cl::Buffer &buf, const std::vector<int> &head, const std::vector<int> &tail) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, head.size() * sizeof(int), head.data());
  queue.enqueueWriteBuffer(buf, CL_TRUE, head.size(), tail.size() * sizeof(int), tail.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'head.size()' counts elements of 'int', which take '4 * head.size()' bytes [opencl-byte-offset]
}

void appendText(const cl::Buffer &buf, const std::string &head, const std::string &tail) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, head.size(), head.data());
  queue.enqueueWriteBuffer(buf, CL_TRUE, head.size(), tail.size(), tail.data());
}

void copyInsideAnElement(const cl::Buffer &dst) {
  std::vector<cl_long> keys(8);
  cl::Buffer src(context, keys.begin(), keys.end(), true);
  queue.enqueueCopyBuffer(src, dst, 2, 0, 4 * sizeof(cl_long));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'src_offset' counts bytes, so 2 points inside a 8-byte 'cl_long' [opencl-byte-offset]
}

void fillInsideThePattern(const cl::Buffer &buf) {
  queue.enqueueFillBuffer(buf, 0.0f, 3, 8 * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, so 3 points inside a pattern of 4 bytes [opencl-byte-offset]
}

void rectPitch(const cl::Buffer &buf, size_t width, size_t height) {
  std::vector<float> grid(width * height);
  queue.enqueueReadBufferRect(buf, CL_TRUE, {0, 0, 0}, {0, 0, 0}, {width * sizeof(float), height, 1}, 0, 0, width, 0, grid.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host_row_pitch' counts bytes, but 'width' counts elements of 'float', which take '4 * width' bytes [opencl-byte-offset]
}

void inLambda(const cl::Buffer &buf, std::vector<double> &host) {
  auto send = [&](size_t i) {
    queue.enqueueWriteBuffer(buf, CL_TRUE, i, sizeof(double), &host[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'i' (1) counts elements of 'double', which take 8 bytes [opencl-byte-offset]
  };
  for (size_t i = 0; i < host.size(); ++i)
    send(i);
}

template <typename T> class Mirror {
public:
  explicit Mirror(size_t n) : host(n), remote(context, CL_MEM_READ_WRITE, n * sizeof(T)) {}
  void push(size_t i) {
    queue.enqueueWriteBuffer(remote, CL_TRUE, i, sizeof(T), &host[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, but 'i' counts elements of 'float', which take '4 * i' bytes [opencl-byte-offset]
  }
  void pull(size_t i) {
    queue.enqueueReadBuffer(remote, CL_TRUE, i * sizeof(T), sizeof(T), &host[i]);
  }

private:
  std::vector<T> host;
  cl::Buffer remote;
};

void useMirror(size_t n, size_t i) {
  Mirror<float> mirror(n);
  mirror.push(i);
  mirror.pull(i);
}
