// RUN: %check %s -- -std=c++20

// The visited commands grow the buffer, set every argument and finish the queue before the
// steps that rely on them.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <variant>
#include <vector>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

struct Grow { size_t count; };
struct Bind { int step, base; };
struct Sync {};
using Command = std::variant<Grow, Bind, Sync>;
template <class... Cases> struct Overloaded : Cases... { using Cases::operator()...; };
template <class... Cases> Overloaded(Cases...) -> Overloaded<Cases...>;

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  cl::Program program(context, source, true);
  cl::Kernel kernel(program, "ramp");
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, 4 * sizeof(int));
  std::vector<int> host(4);
  Overloaded machine{[&](Grow grow) {
                       buffer = cl::Buffer(context, CL_MEM_READ_WRITE, grow.count * sizeof(int));
                       host.resize(grow.count);
                     },
                     [&](Bind bind) {
                       kernel.setArg(0, buffer);
                       kernel.setArg(1, bind.step);
                       kernel.setArg(2, bind.base);
                     },
                     [&](Sync) { queue.finish(); }};
  for (const Command &command : std::vector<Command>{Grow{100}, Bind{2, 5}})
    std::visit(machine, command);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(100));
  queue.enqueueReadBuffer(buffer, CL_FALSE, 0, 100 * sizeof(int), host.data());
  std::visit(machine, Command{Sync{}});
  return host[99] == 203 ? 0 : 1;
}
