// RUN: %check %s -- -std=c++20

// Popping a fence runs its destructor, which waits for and releases the read's event before
// that row is used.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <array>
#include <queue>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

class Fence {
public:
  explicit Fence(cl_event event) : event(event) {}
  Fence(const Fence &) = delete;
  ~Fence() {
    CHECK(clWaitForEvents(1, &event));
    CHECK(clReleaseEvent(event));
  }

private:
  cl_event event;
};

int main() {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  std::array<int, 32> rows[2];
  cl_mem buffer = makeBuffer(env, sizeof rows[0]);
  std::queue<Fence> fences;
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  for (int frame = 0; frame < 6; frame++) {
    cl_event read;
    CHECK(clSetKernelArg(kernel, 1, sizeof frame, &frame));
    CHECK(clSetKernelArg(kernel, 2, sizeof frame, &frame));
    launch(env, kernel, 32);
    CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, sizeof rows[0],
                              rows[frame & 1].data(), 0, nullptr, &read));
    fences.emplace(read);
    if (fences.size() == 2) {
      fences.pop();
      EXPECT(rows[~frame & 1][0] == frame - 1);
    }
  }
  fences.pop();
  EXPECT(rows[1][0] == 5);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
}
