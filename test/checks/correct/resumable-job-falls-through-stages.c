// RUN: %check %s

// Each call resumes where the last one stopped: the arguments are set before any launch, and
// every read is waited for before its data is used.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"

static const char *source =
    "kernel void ramp(global int *out, int step, int base) {"
    "  int i = get_global_id(0); out[i] = base + i * step; }";

typedef struct {
  int stage, round, total;
  cl_kernel kernel;
  cl_mem buffer;
  cl_event read;
  int host[32];
} Job;

static int resume(Env env, Job *job) {
  const int step = 1;
  switch (job->stage) {
  case 0:
    CHECK(clSetKernelArg(job->kernel, 0, sizeof(cl_mem), &job->buffer));
    CHECK(clSetKernelArg(job->kernel, 1, sizeof step, &step));
    for (job->round = 0; job->round < 5; job->round++) {
      CHECK(clSetKernelArg(job->kernel, 2, sizeof(int), &job->round));
      job->stage = 1;
      return 1;
    case 1:
      launch(env, job->kernel, 32);
      CHECK(clEnqueueReadBuffer(env.queue, job->buffer, CL_FALSE, 0, sizeof job->host,
                                job->host, 0, NULL, &job->read));
      job->stage = 2;
      return 1;
    case 2:
      CHECK(clWaitForEvents(1, &job->read));
      CHECK(clReleaseEvent(job->read));
      job->total += job->host[0];
    }
    // fall through
  default:
    job->stage = 3;
    return 0;
  }
}

int main(void) {
  Env env = openEnv();
  Job job = {.kernel = buildKernel(env, source, "ramp"),
             .buffer = makeBuffer(env, 32 * sizeof(int))};
  while (resume(env, &job))
    continue;
  EXPECT(job.total == 10 && job.host[31] == 35);
  CHECK(clReleaseMemObject(job.buffer));
  CHECK(clReleaseKernel(job.kernel));
  closeEnv(env);
  return 0;
}
