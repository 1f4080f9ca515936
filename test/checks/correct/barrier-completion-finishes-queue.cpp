// RUN: %check %s -- -std=c++20

// The barrier's completion step finishes the queue, so the read has ended when either thread
// passes the barrier.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <barrier>
#include <thread>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

int main() {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  int host[64], upper = 0, lower = 0, step = 1, base = 1;
  cl_mem buffer = makeBuffer(env, sizeof host);
  std::barrier ready(2, [queue = env.queue]() noexcept { CHECK(clFinish(queue)); });
  std::jthread helper([&] {
    ready.arrive_and_wait();
    for (int i = 32; i < 64; i++)
      upper += host[i];
  });
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  CHECK(clSetKernelArg(kernel, 1, sizeof step, &step));
  CHECK(clSetKernelArg(kernel, 2, sizeof base, &base));
  launch(env, kernel, 64);
  CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, sizeof host, host, 0, nullptr, nullptr));
  ready.arrive_and_wait();
  for (int i = 0; i < 32; i++)
    lower += host[i];
  helper.join();
  EXPECT(lower + upper == 64 * 65 / 2);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
}
