// RUN: %check %s

// destroyView() asks the sub-buffer for its parent and releases both, and pinQueue() retains
// the queue that it gets from an event.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

static cl_mem createView(Env env, size_t bytes) {
  cl_int err;
  cl_buffer_region region = {0, bytes};
  cl_mem parent = makeBuffer(env, 2 * bytes);
  cl_mem view = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
  CHECK(err);
  return view;
}

static void destroyView(cl_mem view) {
  cl_mem parent;
  CHECK(clGetMemObjectInfo(view, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof parent, &parent, NULL));
  CHECK(clReleaseMemObject(view));
  CHECK(clReleaseMemObject(parent));
}

static void pinQueue(cl_event event) {
  cl_command_queue queue;
  CHECK(clGetEventInfo(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL));
  CHECK(clRetainCommandQueue(queue));
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  for (int pass = 0; pass < 4; pass++) {
    int host[64];
    cl_event read;
    cl_mem view = createView(env, sizeof host);
    CHECK(clSetKernelArg(kernel, 0, sizeof view, &view));
    launch(env, kernel, 64);
    CHECK(clEnqueueReadBuffer(env.queue, view, CL_FALSE, 0, sizeof host, host, 0, NULL, &read));
    pinQueue(read);
    CHECK(clFinish(env.queue));
    CHECK(clReleaseEvent(read));
    CHECK(clReleaseCommandQueue(env.queue));
    EXPECT(host[63] == 63);
    destroyView(view);
  }
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
