// RUN: %check %s

// The static scratch buffer is replaced and bound again whenever a call needs more, and the
// exit handler releases the last one.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

static cl_mem *scratchSlot(void) {
  static cl_mem scratch;
  return &scratch;
}

static void dropScratch(void) {
  if (*scratchSlot())
    clReleaseMemObject(*scratchSlot());
  *scratchSlot() = NULL;
}

static int lastOf(Env env, cl_kernel kernel, size_t count) {
  static size_t capacity;
  if (count > capacity) {
    if (capacity == 0)
      EXPECT(atexit(dropScratch) == 0);
    dropScratch();
    for (capacity = 16; capacity < count; capacity <<= 1)
      continue;
    *scratchSlot() = makeBuffer(env, capacity * sizeof(int));
    CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), scratchSlot()));
  }
  int last;
  launch(env, kernel, count);
  CHECK(clEnqueueReadBuffer(env.queue, *scratchSlot(), CL_TRUE, (count - 1) * sizeof last,
                            sizeof last, &last, 0, NULL, NULL));
  return last;
}

int main(void) {
  static const size_t counts[] = {10, 700, 40, 3000, 1};
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  for (int i = 0; i < 5; i++)
    EXPECT(lastOf(env, kernel, counts[i]) == (int)counts[i] - 1);
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
