// RUN: %check %s

// At most three reads are in flight: the oldest is waited for and released before its staging
// row is used or filled again.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

enum { Depth = 3, Frames = 10, Width = 32 };

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  cl_mem buffer = makeBuffer(env, Width * sizeof(int));
  int staging[Depth][Width], step = 1, sent = 0, received = 0;
  cl_event window[Depth];
  size_t inFlight = 0;
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  CHECK(clSetKernelArg(kernel, 1, sizeof step, &step));
  while (received < Frames) {
    if (sent < Frames && inFlight < Depth) {
      CHECK(clSetKernelArg(kernel, 2, sizeof sent, &sent));
      launch(env, kernel, Width);
      CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, sizeof staging[0],
                                staging[sent % Depth], (cl_uint)inFlight,
                                inFlight ? window : NULL, &window[inFlight]));
      inFlight++;
      sent++;
      continue;
    }
    CHECK(clWaitForEvents(1, window));
    CHECK(clReleaseEvent(window[0]));
    memmove(window, window + 1, --inFlight * sizeof window[0]);
    EXPECT(staging[received % Depth][1] == received + 1);
    received++;
  }
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
