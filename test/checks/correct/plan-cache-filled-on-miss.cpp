// RUN: %check %s -- -std=c++20

// A plan is made and bound once for each size, and a hit returns the plan of that same size
// with its arguments still set.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <map>
#include <vector>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

struct Plan {
  cl::Kernel kernel;
  cl::Buffer buffer;
  std::vector<int> host;
};

static Plan &planFor(std::map<size_t, Plan> &cache, const cl::Context &context,
                     const cl::Program &program, size_t count) {
  auto [entry, isNew] = cache.try_emplace(count, Plan{cl::Kernel(program, "ramp"), {}, {}});
  if (isNew) {
    cache[count].buffer = cl::Buffer(context, CL_MEM_WRITE_ONLY, count * sizeof(int));
    cache.at(count).host.resize(count);
    entry->second.kernel.setArg(0, entry->second.buffer);
    entry->second.kernel.setArg(1, 1);
  }
  return entry->second;
}

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  cl::Program program(context, source, true);
  std::map<size_t, Plan> cache;
  planFor(cache, context, program, 16);
  for (size_t count : {256, 16, 64, 256}) {
    Plan &plan = planFor(cache, context, program, count);
    plan.kernel.setArg(2, 1);
    queue.enqueueNDRangeKernel(plan.kernel, cl::NullRange, cl::NDRange(count));
    queue.enqueueReadBuffer(plan.buffer, CL_TRUE, 0, count * sizeof(int), plan.host.data());
    if (plan.host.back() != static_cast<int>(count))
      return 1;
  }
}
