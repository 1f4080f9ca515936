// RUN: %check %s

// The generic swap exchanges the two images, so front is the large one at the launch and each
// buffer is released once.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

typedef struct {
  size_t width, height;
  cl_mem pixels;
} Image;

static void swapBytes(void *a, void *b, size_t size) {
  unsigned char *p = a, *q = b;
  while (size--) {
    unsigned char kept = *p;
    *p++ = *q;
    *q++ = kept;
  }
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  Image front = {4, 4, makeBuffer(env, 4 * 4 * sizeof(int))};
  Image back = {16, 16, makeBuffer(env, 16 * 16 * sizeof(int))};
  CHECK(clReleaseMemObject(front.pixels));
  swapBytes(&front, &back, sizeof(Image));
  int host[16][16];
  CHECK(clSetKernelArg(kernel, 0, sizeof(cl_mem), &front.pixels));
  launch(env, kernel, front.width * front.height);
  CHECK(clEnqueueReadBuffer(env.queue, front.pixels, CL_TRUE, 0, sizeof host, host, 0, NULL, NULL));
  EXPECT(host[15][15] == 255);
  CHECK(clReleaseMemObject(front.pixels));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
