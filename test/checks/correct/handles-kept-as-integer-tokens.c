// RUN: %check %s

// A handle survives its round trip through an integer token, so the kernel gets its argument,
// the buffer its second reference and each event its release.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <stdint.h>

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

typedef uintptr_t Token;

static void tokenRetain(Token buffer) { CHECK(clRetainMemObject((cl_mem)buffer)); }

static void tokenBind(Token kernel, Token buffer) {
  cl_mem mem = (cl_mem)buffer;
  CHECK(clSetKernelArg((cl_kernel)kernel, 0, sizeof mem, &mem));
}

static Token startRead(Env env, cl_mem buffer, int *to, size_t count) {
  cl_event event;
  CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, count * sizeof *to, to, 0, NULL, &event));
  return (Token)event;
}

static void tokenAwait(Token ticket) {
  cl_event event = (cl_event)ticket;
  CHECK(clWaitForEvents(1, &event));
  CHECK(clReleaseEvent(event));
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  for (int pass = 0; pass < 5; pass++) {
    int host[64];
    cl_mem buffer = makeBuffer(env, sizeof host);
    tokenRetain((Token)buffer);
    CHECK(clReleaseMemObject(buffer));
    tokenBind((Token)kernel, (Token)buffer);
    launch(env, kernel, 64);
    tokenAwait(startRead(env, buffer, host, 64));
    EXPECT(host[63] == 63);
    CHECK(clReleaseMemObject(buffer));
  }
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
