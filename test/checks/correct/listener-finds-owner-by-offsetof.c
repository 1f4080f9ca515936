// RUN: %check %s

// The resize listener reaches its layer from the embedded list node, and replaces and binds
// the buffer before the larger launch.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <stddef.h>

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

typedef struct Listener {
  struct Listener *next;
  void (*resized)(struct Listener *, size_t);
} Listener;

typedef struct {
  Env env;
  cl_kernel kernel;
  cl_mem pixels;
  Listener listener;
} Layer;

static void layerResized(Listener *node, size_t count) {
  Layer *layer = (Layer *)((char *)node - offsetof(Layer, listener));
  CHECK(clReleaseMemObject(layer->pixels));
  layer->pixels = makeBuffer(layer->env, count * sizeof(int));
  CHECK(clSetKernelArg(layer->kernel, 0, sizeof(cl_mem), &layer->pixels));
}

static void announce(Listener *node, size_t count) {
  if (!node)
    return;
  announce(node->next, count);
  node->resized(node, count);
}

int main(void) {
  Env env = openEnv();
  Layer layers[6];
  Listener *head = NULL;
  for (int i = 0; i < 6; i++) {
    layers[i] = (Layer){env, buildKernel(env, source, "iota"),
                        makeBuffer(env, 16 * sizeof(int)), {head, layerResized}};
    head = &layers[i].listener;
  }
  announce(head, 128);
  int host[128];
  launch(env, layers[0].kernel, 128);
  CHECK(clEnqueueReadBuffer(env.queue, layers[0].pixels, CL_TRUE, 0, sizeof host, host, 0, NULL, NULL));
  EXPECT(host[127] == 127);
  for (int i = 0; i < 6; i++) {
    CHECK(clReleaseMemObject(layers[i].pixels));
    CHECK(clReleaseKernel(layers[i].kernel));
  }
  closeEnv(env);
  return 0;
}
