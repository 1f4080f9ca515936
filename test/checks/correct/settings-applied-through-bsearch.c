// RUN: %check %s

// The preset lowers the item count and the group size through the table's pointers, so the
// launch divides evenly and fits the buffer.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

static size_t items = 1000, group = 48;

typedef struct {
  const char *name;
  size_t *value;
} Setting;

static const Setting settings[] = {{"group", &group}, {"items", &items}};

static int byName(const void *key, const void *entry) {
  return strcmp(key, ((const Setting *)entry)->name);
}

static void applyPreset(const char *text) {
  char name[16];
  size_t value;
  for (int used; sscanf(text, " %15[a-z]=%zu%n", name, &value, &used) == 2; text += used) {
    const Setting *found = bsearch(name, settings, 2, sizeof settings[0], byName);
    EXPECT(found);
    *found->value = value;
  }
}

int main(void) {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  int host[64];
  cl_mem buffer = makeBuffer(env, sizeof host);
  applyPreset("items=64 group=1");
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  CHECK(clEnqueueNDRangeKernel(env.queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
  CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_TRUE, 0, items * sizeof(int), host, 0, NULL, NULL));
  EXPECT(host[63] == 63);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
  return 0;
}
