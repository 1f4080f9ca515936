// RUN: %check %s -- -std=c++20

// The inserter and the reference wrapper both append to the vector, so it holds 48 elements
// when they are transferred.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <algorithm>
#include <functional>
#include <iterator>
#include <sstream>
#include <vector>

static const char *source = "kernel void twice(global int *p) { p[get_global_id(0)] *= 2; }";

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  cl::Program program(context, source, true);
  std::vector<int> host;
  auto out = std::back_inserter(host);
  std::reference_wrapper<std::vector<int>> sink = host;
  host.assign(4, 1);
  std::istringstream text("5 6 7 8");
  out = std::copy(std::istream_iterator<int>(text), std::istream_iterator<int>(), out);
  std::fill_n(out, 23, 9);
  *out++ = 10;
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, 48 * sizeof(int));
  queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, 32 * sizeof(int), host.data());
  host.resize(32);
  sink.get().insert(sink.get().end(), 16, 11);
  queue.enqueueWriteBuffer(buffer, CL_TRUE, 32 * sizeof(int), 16 * sizeof(int), host.data() + 32);
  cl::Kernel kernel(program, "twice");
  kernel.setArg(0, buffer);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(host.size()));
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, 48 * sizeof(int), host.data());
  return host[4] == 10 && host[31] == 20 && host[47] == 22 ? 0 : 1;
}
