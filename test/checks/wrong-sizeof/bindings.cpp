// RUN: %check %s
// A sizeof that measures something other than the data, in the C++ bindings.

#include "../Inputs/common.hpp"

void ofVector(const cl::Buffer &buf, const std::vector<float> &host) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, sizeof(host), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(host)', the 24 bytes of a container object, for the size of its data [opencl-wrong-sizeof]
}

void ofVectorTimesCount(const cl::Buffer &buf, const std::vector<float> &host) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, host.size() * sizeof(host), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(host)', the 24 bytes of a container object, for the size of its data [opencl-wrong-sizeof]
}

void ofString(const cl::Buffer &buf, const std::string &text) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, sizeof(text), text.c_str());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(text)', the 32 bytes of a container object, for the size of its data [opencl-wrong-sizeof]
}

void ofSmartPointer(const cl::Buffer &buf, size_t n) {
  auto host = std::make_unique<float[]>(n);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, n * sizeof(host), host.get());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(host)', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
}

void ofData(const cl::Buffer &buf, const std::vector<int> &host) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, host.size() * sizeof(host.data()), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(host.data())', the 8 bytes of a pointer, for the size of its data [opencl-wrong-sizeof]
}

void ofTheCount(const cl::Buffer &buf, const std::vector<int> &host) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, sizeof(host.size()), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'sizeof(host.size())', the 8 bytes of that number, not its value [opencl-wrong-sizeof]
}

// These objects hold their elements in place.
void ofArrays(const cl::Buffer &buf, const std::array<float, 16> &host, const float (&raw)[16]) {
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, sizeof(host), host.data());
  queue.enqueueWriteBuffer(buf, CL_TRUE, 0, sizeof(raw), raw);
}

void ofElement(const cl::Buffer &buf, std::vector<float> &host) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, host.size() * sizeof(host[0]), host.data());
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, host.size() * sizeof(std::vector<float>::value_type), host.data());
}

template <typename T> cl::Buffer upload(std::vector<T> &host) {
  return cl::Buffer(context, CL_MEM_COPY_HOST_PTR, host.size() * sizeof(float), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(float)' (4 bytes) for each 'double', which takes 8 [opencl-wrong-sizeof]
}

cl::Buffer uploadDoubles(std::vector<double> &host) { return upload(host); }

template <typename T> cl::Buffer uploadSingle(std::vector<T> &host) {
  return cl::Buffer(context, CL_MEM_COPY_HOST_PTR, host.size() * sizeof(float), host.data());
}

cl::Buffer uploadFloats(std::vector<float> &host) { return uploadSingle(host); }

struct Signal {
  std::vector<float> samples;
  size_t bytes() const { return samples.size() * sizeof(float); }
};

void twice(const cl::Buffer &buf, Signal &signal) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, signal.bytes() * sizeof(float), signal.samples.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'samples.size() * sizeof(float) * sizeof(float)', which multiplies by a size twice [opencl-wrong-sizeof]
}

void once(const cl::Buffer &buf, Signal &signal) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, signal.bytes(), signal.samples.data());
}

void localWithNarrowerType(size_t items) {
  cl::Kernel k(newProgram("kernel void k(local long *t) { t[get_local_id(0)] = 0; }"), "k");
  k.setArg(0, cl::Local(items * sizeof(cl_int)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(cl_int)' (4 bytes) for each 'long', which takes 8 [opencl-wrong-sizeof]
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(items), cl::NDRange(items));
}
