// RUN: %check %s -- -std=c++20

// The bound callables are clSetKernelArg, clFinish and clReleaseEvent themselves, so the
// arguments are set, the read is complete and no event leaks.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <algorithm>
#include <functional>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

int main() {
  using namespace std::placeholders;
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  int host[64];
  cl_mem buffer = makeBuffer(env, sizeof host);
  auto setInt = std::bind(clSetKernelArg, kernel, _1, sizeof(int), _2);
  auto finish = std::bind_front(clFinish, env.queue);
  CHECK(std::invoke(clSetKernelArg, kernel, 0, sizeof buffer, &buffer));
  for (int pass = 0; pass < 5; pass++) {
    size_t items = 64;
    cl_event events[2];
    CHECK(setInt(1, &pass));
    CHECK(setInt(2, &pass));
    CHECK(clEnqueueNDRangeKernel(env.queue, kernel, 1, nullptr, &items, nullptr, 0, nullptr, events));
    CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, sizeof host, host, 1, events, events + 1));
    CHECK(finish());
    EXPECT(host[2] == 3 * pass);
    EXPECT(std::none_of(std::begin(events), std::end(events), clReleaseEvent));
  }
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
}
