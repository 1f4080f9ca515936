// RUN: %check %s

// The loop halves the extent through the union's array, so the named width and height fit the
// buffer and the host array.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void plane(global int *out, int width) {"
    "  int x = get_global_id(0), y = get_global_id(1); out[y * width + x] = x + y; }";

typedef union {
  struct {
    size_t width, height;
  };
  size_t axis[2];
} Extent;

static void halve(size_t *axes, int count) {
  for (int i = 0; i < count; i++)
    axes[i] /= 2;
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "plane");
  int host[8 * 16];
  cl_mem buffer = makeBuffer(env, sizeof host);
  Extent extent;
  extent.width = 32;
  extent.height = 16;
  halve(extent.axis, 2);
  int width = (int)extent.width;
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  CHECK(clSetKernelArg(kernel, 1, sizeof width, &width));
  CHECK(clEnqueueNDRangeKernel(env.queue, kernel, 2, NULL, extent.axis, NULL, 0, NULL, NULL));
  CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_TRUE, 0,
                            extent.width * extent.height * sizeof(int), host, 0, NULL, NULL));
  EXPECT(host[127] == 22);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
