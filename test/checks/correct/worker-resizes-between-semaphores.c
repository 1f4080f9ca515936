// RUN: %check %s

// The worker replaces and binds the buffer between the two semaphores, so the main thread's
// larger launch fits.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <pthread.h>
#include <semaphore.h>

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

typedef struct {
  Env env;
  cl_kernel kernel;
  cl_mem buffer;
  size_t wanted;
} Shared;

static sem_t requested, served;

static void take(sem_t *semaphore) {
  while (sem_wait(semaphore) != 0)
    continue;
}

static void *serve(void *data) {
  Shared *shared = data;
  take(&requested);
  CHECK(clReleaseMemObject(shared->buffer));
  shared->buffer = makeBuffer(shared->env, shared->wanted * sizeof(int));
  CHECK(clSetKernelArg(shared->kernel, 0, sizeof(cl_mem), &shared->buffer));
  sem_post(&served);
  return NULL;
}

int main(void) {
  Env env = openEnv();
  Shared shared = {.env = env};
  pthread_t worker;
  EXPECT(sem_init(&requested, 0, 0) == 0 && sem_init(&served, 0, 0) == 0);
  EXPECT(pthread_create(&worker, NULL, serve, &shared) == 0);
  shared.kernel = buildKernel(env, source, "iota");
  shared.buffer = makeBuffer(env, 8 * sizeof(int));
  shared.wanted = 256;
  sem_post(&requested);
  take(&served);
  int host[256];
  launch(env, shared.kernel, 256);
  CHECK(clEnqueueReadBuffer(env.queue, shared.buffer, CL_TRUE, 0, sizeof host, host, 0, NULL, NULL));
  EXPECT(host[255] == 255);
  EXPECT(pthread_join(worker, NULL) == 0);
  CHECK(clReleaseMemObject(shared.buffer));
  CHECK(clReleaseKernel(shared.kernel));
  closeEnv(env);
  return 0;
}
