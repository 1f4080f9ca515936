// RUN: %check %s -- -std=c++20

// std::call_once runs prepare() before the first launch, which sizes the vector, makes the
// buffer and sets the fixed arguments.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <mutex>
#include <vector>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

class Ramp {
public:
  Ramp(const cl::Context &context, const cl::Program &program)
      : context(context), kernel(program, "ramp"), buffer(context, CL_MEM_READ_WRITE, sizeof(int)) {}

  int last(cl::CommandQueue &queue, int base) {
    std::call_once(prepared, &Ramp::prepare, this, 3);
    kernel.setArg(2, base);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(Count));
    queue.enqueueReadBuffer(buffer, CL_TRUE, 0, Count * sizeof(int), host.data());
    return host.back();
  }

private:
  void prepare(int step) {
    host.resize(Count);
    buffer = cl::Buffer(context, CL_MEM_WRITE_ONLY, Count * sizeof(int));
    kernel.setArg(0, buffer);
    kernel.setArg(1, step);
  }

  static constexpr size_t Count = 64;
  cl::Context context;
  cl::Kernel kernel;
  cl::Buffer buffer;
  std::vector<int> host;
  std::once_flag prepared;
};

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  cl::Program program(context, source, true);
  Ramp ramp(context, program);
  return ramp.last(queue, 1) == 190 && ramp.last(queue, 2) == 191 ? 0 : 1;
}
