// RUN: %check %s

// The callback releases each read's event and posts a semaphore, which the host takes before
// it looks at the data.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <semaphore.h>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

static sem_t arrived;

static void CL_CALLBACK onRead(cl_event event, cl_int status, void *unused) {
  (void)unused;
  EXPECT(status == CL_COMPLETE);
  CHECK(clReleaseEvent(event));
  sem_post(&arrived);
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  cl_mem buffer = makeBuffer(env, 64 * sizeof(int));
  EXPECT(sem_init(&arrived, 0, 0) == 0);
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  for (int frame = 0; frame < 8; frame++) {
    int host[64];
    cl_event done;
    CHECK(clSetKernelArg(kernel, 1, sizeof frame, &frame));
    CHECK(clSetKernelArg(kernel, 2, sizeof frame, &frame));
    launch(env, kernel, 64);
    CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, sizeof host, host, 0, NULL, &done));
    CHECK(clSetEventCallback(done, CL_COMPLETE, onRead, NULL));
    CHECK(clFlush(env.queue));
    while (sem_wait(&arrived) != 0)
      continue;
    EXPECT(host[63] == 64 * frame);
  }
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
