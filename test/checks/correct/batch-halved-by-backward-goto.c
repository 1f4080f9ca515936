// RUN: %check %s

// The backward goto halves the batch until it fits, the last batch is clamped, and each status
// is tested at the shared label.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

enum { Total = 1000, Room = 96 };

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  cl_mem buffer = makeBuffer(env, Room * sizeof(int));
  int host[Total], step = 1, done = 0;
  size_t batch = Total;
  cl_event read = NULL;
  cl_int err = clSetKernelArg(kernel, 0, sizeof buffer, &buffer);
  CHECK(clSetKernelArg(kernel, 1, sizeof step, &step));
next:
  CHECK(err);
  if (batch > Room) {
    batch /= 2;
    goto next;
  }
  if (read) {
    err = clWaitForEvents(1, &read);
    CHECK(clReleaseEvent(read));
    read = NULL;
    goto next;
  }
  if (done < Total) {
    size_t count = (size_t)(Total - done) < batch ? (size_t)(Total - done) : batch;
    CHECK(clSetKernelArg(kernel, 2, sizeof done, &done));
    launch(env, kernel, count);
    err = clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, count * sizeof(int), host + done,
                              0, NULL, &read);
    done += (int)count;
    goto next;
  }
  EXPECT(host[0] == 0 && host[Total - 1] == Total - 1);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
