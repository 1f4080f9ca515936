// RUN: %check %s -- -std=c++20

// The deferred task waits for the read and releases its event when get() is called, before the
// data is used.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <future>
#include <vector>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

static cl_int join(const cl_event *event) {
  cl_int status = clWaitForEvents(1, event);
  CHECK(clReleaseEvent(*event));
  return status;
}

int main() {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  std::vector<int> host(64);
  cl_mem buffer = makeBuffer(env, host.size() * sizeof(int));
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  for (int pass = 0; pass < 4; pass++) {
    cl_event read = nullptr;
    std::future<cl_int> arrival = std::async(std::launch::deferred, join, &read);
    CHECK(clSetKernelArg(kernel, 1, sizeof pass, &pass));
    CHECK(clSetKernelArg(kernel, 2, sizeof pass, &pass));
    launch(env, kernel, host.size());
    CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, host.size() * sizeof(int),
                              host.data(), 0, nullptr, &read));
    CHECK(arrival.get());
    EXPECT(host[1] == 2 * pass);
  }
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
}
