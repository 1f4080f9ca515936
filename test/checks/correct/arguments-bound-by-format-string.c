// RUN: %check %s

// bindArguments() sets all three arguments from its variable arguments, and retire() waits for
// and releases every event that it is given.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <stdarg.h>

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

static void bindList(cl_kernel kernel, const char *format, va_list list) {
  for (cl_uint i = 0; format[i]; i++) {
    if (format[i] == 'm') {
      cl_mem mem = va_arg(list, cl_mem);
      CHECK(clSetKernelArg(kernel, i, sizeof mem, &mem));
    } else {
      int number = va_arg(list, int);
      CHECK(clSetKernelArg(kernel, i, sizeof number, &number));
    }
  }
}

static void bindArguments(cl_kernel kernel, const char *format, ...) {
  va_list list;
  va_start(list, format);
  bindList(kernel, format, list);
  va_end(list);
}

static void retire(int count, ...) {
  va_list list;
  va_start(list, count);
  while (count--) {
    cl_event event = va_arg(list, cl_event);
    CHECK(clWaitForEvents(1, &event));
    CHECK(clReleaseEvent(event));
  }
  va_end(list);
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "ramp");
  cl_mem buffer = makeBuffer(env, 64 * sizeof(int));
  for (int pass = 0; pass < 6; pass++) {
    int host[64];
    size_t items = 64;
    cl_event ran, read;
    bindArguments(kernel, "mii", buffer, 2, pass);
    CHECK(clEnqueueNDRangeKernel(env.queue, kernel, 1, NULL, &items, NULL, 0, NULL, &ran));
    CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_FALSE, 0, sizeof host, host, 1, &ran, &read));
    retire(2, ran, read);
    EXPECT(host[10] == 20 + pass);
  }
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
