// RUN: %check %s -- -std=c++20
// Handles and sizes survive in the standard containers and vocabulary types.

#include "../Inputs/common.hpp"
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <tuple>
#include <utility>
#include <variant>

static cl::Kernel narrow() { return {newProgram("kernel void narrow(float by) {}"), "narrow"}; }
static cl::Kernel wide() { return {newProgram("kernel void wide(double by) {}"), "wide"}; }

void inMap(double by) {
  std::map<std::string, cl::Kernel> kernels;
  kernels.emplace("narrow", narrow());
  kernels["wide"] = wide();
  kernels.at("wide").setArg(0, by);
  kernels.at("narrow").setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void inDeque(double by) {
  std::deque<cl::Kernel> kernels;
  kernels.push_back(wide());
  kernels.push_back(narrow());
  kernels.front().setArg(0, by);
  kernels.back().setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void inOptional(double by) {
  std::optional<cl::Kernel> kernel;
  if (!kernel)
    kernel = narrow();
  kernel->setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void inPairAndTuple(double by) {
  auto [first, second] = std::make_pair(wide(), narrow());
  first.setArg(0, by);
  second.setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  std::tuple<int, cl::Kernel> entry(1, narrow());
  std::get<1>(entry).setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void swappedAndExchanged(double by) {
  cl::Kernel a = narrow(), b = wide();
  std::swap(a, b);
  a.setArg(0, by);
  cl::Kernel old = std::exchange(b, wide());
  b.setArg(0, by);
  old.setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void visited() {
  cl::Kernel kernel = narrow();
  std::variant<float, double> by = 1.0f;
  std::visit([&](auto value) { kernel.setArg(0, value); }, by);
  by = 2.0;
  std::visit([&](auto value) {
    kernel.setArg(0, value);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  }, by);
}

void namedByView(double by) {
  std::string_view name = "narrow";
  cl::Kernel kernel(newProgram("kernel void narrow(float by) {}"), std::string(name).c_str());
  kernel.setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void fromSpan(cl::Buffer &buffer, std::span<const float> host) {
  queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, host.size_bytes(), host.data());
  queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, host.size(), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'host.size()' counts elements of 'float', which take '4 * host.size()' bytes [opencl-missing-sizeof]
}
