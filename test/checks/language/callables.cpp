// RUN: %check %s -- -std=c++17
// A callable's body sees its captures and arguments, whoever calls it.

#include "../Inputs/common.hpp"
#include <functional>
#include <future>
#include <mutex>
#include <thread>

static cl::Kernel narrow() { return {newProgram("kernel void narrow(float by) {}"), "narrow"}; }

void throughFunction(double by) {
  cl::Kernel kernel = narrow();
  std::function<void()> set = [&] {
    kernel.setArg(0, by);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  };
  set();
}

static void setBound(cl::Kernel &kernel, double by) {
  kernel.setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void throughBind(double by) {
  cl::Kernel kernel = narrow();
  std::bind(setBound, std::ref(kernel), std::placeholders::_1)(by);
}

void throughInvoke(double by) {
  cl::Kernel kernel = narrow();
  std::invoke([&](double value) {
    kernel.setArg(0, value);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  }, by);
}

void throughForEach(double by) {
  std::vector<cl::Kernel> kernels;
  kernels.push_back(narrow());
  std::for_each(kernels.begin(), kernels.end(), [&](cl::Kernel &kernel) {
    kernel.setArg(0, by);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void onThread(double by) {
  cl::Kernel kernel = narrow();
  std::thread worker([&] {
    kernel.setArg(0, by);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
  worker.join();
}

void throughAsync(double by) {
  cl::Kernel kernel = narrow();
  std::async([&] {
    kernel.setArg(0, by);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  }).get();
}

void madeOnce(double by) {
  static std::once_flag once;
  static cl::Kernel kernel;
  std::call_once(once, [] { kernel = narrow(); });
  kernel.setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}
