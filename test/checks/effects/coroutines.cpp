// RUN: %check %s -- -std=c++20
// A coroutine has the effects of its body, when it starts or when it resumes.

#include "../Inputs/common.h"
#include <coroutine>

struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_never initial_suspend() { return {}; }
    std::suspend_never final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> handle;
};

static Task setStep(cl_kernel k) {
  cl_uint step = 7;
  SET_ARG(k, 0, step);
  co_return;
}

void coroutineSetsOneOfTwo(size_t n) {
  cl_kernel given = newKernel("kernel void given(uint step) {}", "given");
  cl_kernel other = newKernel("kernel void other(uint step) {}", "other");
  setStep(given);
  TRY(clEnqueueNDRangeKernel(queue, given, 1, nullptr, &n, nullptr, 0, nullptr, nullptr));
  TRY(clEnqueueNDRangeKernel(queue, other, 1, nullptr, &n, nullptr, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'other' is launched before its argument 0, 'step', is set [opencl-kernel-arg]
  clReleaseKernel(other);
  clReleaseKernel(given);
}

static Task shrinkLater(size_t &size) {
  co_await std::suspend_always();
  size = 64;
}

void resumptionWritesItsArgument(cl_mem buf) {
  char host[64];
  size_t given, other = 128;
  Task task = shrinkLater(given);
  given = 128;
  task.handle.resume();
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, given, host, 0, nullptr, nullptr));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, other, host, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
}
