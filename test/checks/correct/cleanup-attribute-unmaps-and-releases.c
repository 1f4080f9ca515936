// RUN: %check %s

// The cleanup attributes unmap the buffer before the kernel writes it, and release the buffer
// and the event of every pass.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source = "kernel void twice(global int *p) { p[get_global_id(0)] *= 2; }";

typedef struct {
  cl_command_queue queue;
  cl_mem buffer;
  int *data;
} Mapping;

static void unmap(Mapping *m) {
  CHECK(clEnqueueUnmapMemObject(m->queue, m->buffer, m->data, 0, NULL, NULL));
}
static void dropBuffer(cl_mem *buffer) { CHECK(clReleaseMemObject(*buffer)); }
static void joinEvent(cl_event *event) {
  CHECK(clWaitForEvents(1, event));
  CHECK(clReleaseEvent(*event));
}
#define SCOPED(action) __attribute__((cleanup(action)))

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "twice");
  for (int pass = 0; pass < 4; pass++) {
    int host[16];
    SCOPED(dropBuffer) cl_mem buffer = makeBuffer(env, sizeof host);
    {
      cl_int err;
      SCOPED(unmap) Mapping m = {env.queue, buffer, NULL};
      m.data = clEnqueueMapBuffer(env.queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, sizeof host,
                                  0, NULL, NULL, &err);
      CHECK(err);
      for (int i = 0; i < 16; i++)
        m.data[i] = i + pass;
    }
    CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
    launch(env, kernel, 16);
    {
      SCOPED(joinEvent) cl_event read = NULL;
      CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, sizeof host, host, 0, NULL, &read));
    }
    EXPECT(host[3] == 2 * (3 + pass));
  }
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
