// RUN: %check %s -- -std=c++20

// The rotation brings the largest level to the front, and the erasure removes the released
// handle, so only live buffers are used and released.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <algorithm>
#include <vector>

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

int main() {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  std::vector<cl_mem> levels;
  levels.push_back(makeBuffer(env, 16 * sizeof(int)));
  levels.push_back(makeBuffer(env, 64 * sizeof(int)));
  levels.push_back(makeBuffer(env, 256 * sizeof(int)));
  std::ranges::rotate(levels, levels.end() - 1);
  int host[256];
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &levels[0]));
  launch(env, kernel, 256);
  CHECK(clEnqueueReadBuffer(env.queue, levels[0], CL_TRUE, 0, sizeof host, host, 0, nullptr, nullptr));
  EXPECT(host[255] == 255);

  std::iter_swap(levels.begin(), levels.begin() + 1);
  CHECK(clReleaseMemObject(levels.front()));
  levels.erase(levels.begin());
  CHECK(clEnqueueCopyBuffer(env.queue, levels.front(), levels.back(), 192 * sizeof(int), 0,
                            64 * sizeof(int), 0, nullptr, nullptr));
  CHECK(clEnqueueReadBuffer(env.queue, levels.back(), CL_TRUE, 0, 64 * sizeof(int), host, 0,
                            nullptr, nullptr));
  EXPECT(host[0] == 192);
  for (; !levels.empty(); levels.pop_back())
    CHECK(clReleaseMemObject(levels.back()));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
}
