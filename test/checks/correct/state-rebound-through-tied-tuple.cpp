// RUN: %check %s -- -std=c++20

// Assigning to the tuple of references replaces the buffer, the vector and the count together,
// and std::apply sets every argument.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <tuple>
#include <vector>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

static std::tuple<cl::Buffer, std::vector<int>, size_t> allocate(const cl::Context &context,
                                                                 size_t count) {
  return {cl::Buffer(context, CL_MEM_READ_WRITE, count * sizeof(int)), std::vector<int>(count), count};
}

struct State {
  cl::Buffer buffer;
  std::vector<int> host;
  size_t count;
  auto fields() { return std::tie(buffer, host, count); }
};

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  cl::Program program(context, source, true);
  cl::Kernel kernel(program, "ramp");
  State state{cl::Buffer(context, CL_MEM_READ_ONLY, 8 * sizeof(int)), std::vector<int>(8), 8};
  auto arguments = std::make_tuple(std::cref(state.buffer), 2, 1);
  state.fields() = allocate(context, 128);
  std::apply(
      [&kernel](const auto &...values) {
        cl_uint index = 0;
        (kernel.setArg(index++, values), ...);
      },
      arguments);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(128));
  queue.enqueueReadBuffer(state.buffer, CL_TRUE, 0, 128 * sizeof(int), state.host.data());
  return state.host[state.count - 1] == 255 ? 0 : 1;
}
