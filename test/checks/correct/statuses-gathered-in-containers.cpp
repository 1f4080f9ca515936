// RUN: %check %s -- -std=c++20

// Every status goes into a pair, an optional or a vector, and each of them is tested before
// the results are used.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

static std::pair<cl_mem, cl_int> tryBuffer(Env env, size_t bytes) {
  std::pair<cl_mem, cl_int> made;
  auto &[mem, status] = made;
  mem = clCreateBuffer(env.context, CL_MEM_READ_WRITE, bytes, nullptr, &status);
  return made;
}

int main() {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  int host[64], step = 2, base = 1;
  auto [buffer, created] = tryBuffer(env, sizeof host);
  CHECK(created);
  std::vector<cl_int> statuses(3);
  auto slot = statuses.begin();
  *slot++ = clSetKernelArg(kernel, 0, sizeof(cl_mem), &buffer);
  *slot++ = clSetKernelArg(kernel, 1, sizeof step, &step);
  *slot++ = clSetKernelArg(kernel, 2, sizeof base, &base);
  EXPECT(std::ranges::count(statuses, CL_SUCCESS) == 3);
  launch(env, kernel, 64);

  std::optional<cl_int> finished;
  cl_int latest = clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, sizeof host, host, 0,
                                      nullptr, nullptr);
  cl_int earlier = std::exchange(latest, clFlush(env.queue));
  finished.emplace(clFinish(env.queue));
  CHECK(std::min({earlier, latest, finished.value_or(CL_INVALID_OPERATION)}));
  EXPECT(host[63] == 127);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
}
