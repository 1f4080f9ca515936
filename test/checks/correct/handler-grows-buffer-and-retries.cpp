// RUN: %check %s -- -std=c++20

// The first attempt throws before it touches the device; the handler makes a buffer of the
// size that the exception names, and the second attempt fits.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <vector>

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

struct TooSmall { size_t needed; };

static void demand(const cl::Buffer &buffer, size_t bytes) {
  if (buffer.getInfo<CL_MEM_SIZE>() < bytes)
    throw TooSmall{bytes};
}

template <class Attempt, class Repair> static void withRetry(Attempt attempt, Repair repair) {
  for (int tries = 0;; tries++) {
    try {
      return attempt();
    } catch (const TooSmall &problem) {
      if (tries == 2)
        throw;
      repair(problem.needed);
    }
  }
}

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  cl::Program program(context, source, true);
  cl::Kernel kernel(program, "iota");
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, 16 * sizeof(int));
  std::vector<int> host(300);
  withRetry(
      [&] {
        demand(buffer, host.size() * sizeof(int));
        kernel.setArg(0, buffer);
        queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(host.size()));
      },
      [&](size_t bytes) { buffer = cl::Buffer(context, CL_MEM_READ_WRITE, bytes); });
  queue.enqueueReadBuffer(buffer, CL_TRUE, 0, host.size() * sizeof(int), host.data());
  return host[299] == 299 ? 0 : 1;
}
