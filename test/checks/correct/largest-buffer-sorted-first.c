// RUN: %check %s

// qsort moves the largest buffer to the front, so the launch and the read fit in slots[0].
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

typedef struct {
  cl_mem mem;
  size_t bytes;
} Slot;

static int largerFirst(const void *a, const void *b) {
  size_t left = ((const Slot *)a)->bytes, right = ((const Slot *)b)->bytes;
  return (left < right) - (left > right);
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  Slot slots[3] = {{makeBuffer(env, 64), 64},
                   {makeBuffer(env, 1024), 1024},
                   {makeBuffer(env, 256), 256}};
  qsort(slots, 3, sizeof slots[0], largerFirst);
  int host[256];
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &slots[0].mem));
  launch(env, kernel, 256);
  CHECK(clEnqueueReadBuffer(env.queue, slots[0].mem, CL_TRUE, 0, sizeof host, host, 0, NULL, NULL));
  EXPECT(host[255] == 255);
  for (int i = 0; i < 3; i++)
    CHECK(clReleaseMemObject(slots[i].mem));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
