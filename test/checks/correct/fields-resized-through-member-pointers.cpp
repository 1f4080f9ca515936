// RUN: %check %s -- -std=c++20

// The table of member pointers replaces both buffers, and the member function pointer sets the
// arguments, before the launch.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <functional>
#include <vector>

static const char *source =
    "kernel void split(global int *even, global int *odd) {"
    "  int i = get_global_id(0); even[i] = 2 * i; odd[i] = 2 * i + 1; }";

struct Solver {
  Solver(const cl::Context &context, const cl::Program &program)
      : kernel(program, "split"), even(context, CL_MEM_READ_WRITE, 8 * sizeof(int)),
        odd(context, CL_MEM_READ_WRITE, 8 * sizeof(int)) {}
  void bind() {
    kernel.setArg(0, even);
    kernel.setArg(1, odd);
  }
  cl::Kernel kernel;
  cl::Buffer even, odd;
  size_t cells = 8;
};

static constexpr cl::Buffer Solver::*Fields[] = {&Solver::even, &Solver::odd};

static void refine(Solver &solver, const cl::Context &context, size_t Solver::*extent) {
  solver.*extent *= 8;
  for (auto field : Fields)
    solver.*field = cl::Buffer(context, CL_MEM_READ_WRITE, solver.*extent * sizeof(int));
}

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  cl::Program program(context, source, true);
  Solver solver(context, program);
  refine(solver, context, &Solver::cells);
  std::mem_fn(&Solver::bind)(solver);
  std::vector<int> host(solver.cells);
  queue.enqueueNDRangeKernel(solver.kernel, cl::NullRange, cl::NDRange(64));
  queue.enqueueReadBuffer(solver.odd, CL_TRUE, 0, 64 * sizeof(int), host.data());
  return host[63] == 127 ? 0 : 1;
}
