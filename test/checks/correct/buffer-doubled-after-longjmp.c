// RUN: %check %s

// require() jumps back while the buffer is too small, and each jump doubles it, so the launch
// is reached only with enough room.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <setjmp.h>

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

static jmp_buf retry;
static cl_mem buffer;
static size_t capacity = 32;

static void require(size_t count) {
  if (count > capacity)
    longjmp(retry, 1);
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  buffer = makeBuffer(env, capacity * sizeof(int));
  if (setjmp(retry)) {
    CHECK(clReleaseMemObject(buffer));
    capacity *= 2;
    buffer = makeBuffer(env, capacity * sizeof(int));
  }
  require(200);
  int host[200];
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  launch(env, kernel, 200);
  CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_TRUE, 0, sizeof host, host, 0, NULL, NULL));
  EXPECT(host[199] == 199);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
