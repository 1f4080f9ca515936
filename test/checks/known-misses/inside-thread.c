// RUN: %check %s
// XFAIL: *
// A start routine is summarised, so its body never sees its argument.

#include "../Inputs/common.h"
#include <pthread.h>

struct Job {
  cl_mem buf;
  float *host;
  size_t size;
};

static void *download(void *argument) {
  struct Job *job = argument;
  TRY(clEnqueueReadBuffer(queue, job->buf, CL_TRUE, 0, job->size, job->host, 0, NULL, NULL));
  // CHECK: warning: {{.*}} [opencl-missing-sizeof]
  return NULL;
}

void fetch(cl_mem buf, size_t n) {
  struct Job job = {buf, calloc(n, sizeof(float)), n};
  pthread_t worker;
  TRY(pthread_create(&worker, NULL, download, &job));
  TRY(pthread_join(worker, NULL));
  free(job.host);
}
