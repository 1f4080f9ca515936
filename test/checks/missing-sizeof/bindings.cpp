// RUN: %check %s
// Element counts as byte sizes in the C++ bindings.

#include "../Inputs/common.hpp"

cl::Buffer fromVector(std::vector<float> &host) {
  return cl::Buffer(context, CL_MEM_COPY_HOST_PTR, host.size(), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'host.size()' counts elements of 'float', which take '4 * host.size()' bytes [opencl-missing-sizeof]
}

cl::Buffer fromIterators(std::vector<float> &host) {
  return cl::Buffer(context, host.begin(), host.end(), true);
}

void fromNew(const cl::Buffer &buf, size_t n) {
  float *host = new float[n];
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, n, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  delete[] host;
}

void fromMakeUnique(const cl::Buffer &buf, size_t n) {
  auto host = std::make_unique<double[]>(n);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, n, host.get());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'double', which take '8 * n' bytes [opencl-missing-sizeof]
}

void fromArray(const cl::Buffer &buf, const std::array<cl_int, 16> &host) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, host.size(), &host[0]);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 16 counts elements of 'cl_int', which take 64 bytes [opencl-missing-sizeof]
}

void bytesAndText(const cl::Buffer &buf, const std::vector<cl_uchar> &raw, const std::string &text) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, raw.size(), raw.data());
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, text.size(), text.data());
}

void emplaced(const std::vector<float> &host) {
  std::vector<cl::Buffer> buffers;
  buffers.emplace_back(context, CL_MEM_READ_WRITE, host.size());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'host.size()' counts elements of 'float', which take '4 * host.size()' bytes [opencl-missing-sizeof]
  queue.enqueueWriteBuffer(buffers.back(), CL_TRUE, 0, host.size() * sizeof(float), host.data());
}

void shared(const std::vector<float> &host) {
  auto buf = std::make_shared<cl::Buffer>(context, CL_MEM_READ_WRITE, host.size());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'host.size()' counts elements of 'float', which take '4 * host.size()' bytes [opencl-missing-sizeof]
  queue.enqueueWriteBuffer(*buf, CL_TRUE, 0, host.size() * sizeof(float), host.data());
}

template <typename T> void download(const cl::Buffer &buf, std::vector<T> &host) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, host.size(), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'host.size()' counts elements of 'short', which take '2 * host.size()' bytes [opencl-missing-sizeof]
}

void useDownload(const cl::Buffer &buf, std::vector<cl_short> &host) { download(buf, host); }

void localCount(size_t groups, size_t items) {
  cl::Kernel k(newProgram("kernel void k(local int *t) { t[get_local_id(0)] = 0; }"), "k");
  k.setArg(0, cl::Local(items));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'items' counts elements of 'int', which take '4 * items' bytes [opencl-missing-sizeof]
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(groups * items), cl::NDRange(items));
}

// Nothing in this file makes a Field: its members keep their one defining value.
class Field {
public:
  explicit Field(size_t n);
  void fetch();

private:
  size_t cells;
  std::vector<float> host;
  cl::Buffer remote;
};

Field::Field(size_t n) : cells(n), host(n), remote(context, CL_MEM_READ_WRITE, n * sizeof(float)) {}

void Field::fetch() {
  queue.enqueueReadBuffer(remote, CL_TRUE, 0, cells, host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
}

template <typename T> struct Typed {
  explicit Typed(size_t n) : remote(context, CL_MEM_READ_WRITE, n * sizeof(T)) {}
  void put(const T *host, size_t n) { queue.enqueueWriteBuffer(remote, CL_TRUE, 0, n * sizeof(T), host); }
  cl::Buffer remote;
};

void wrapperThatScales(const std::vector<float> &host) {
  Typed<float> buf(host.size());
  buf.put(host.data(), host.size());
}
