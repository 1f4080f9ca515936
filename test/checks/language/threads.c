// RUN: %check %s
// A start routine that waits for no other thread sees its argument.

#include "../Inputs/common.h"
#include <pthread.h>

struct Job {
  cl_mem buf;
  size_t size;
};

static void *download(void *argument) {
  struct Job *job = argument;
  static char host[256];
  if (clEnqueueReadBuffer(queue, job->buf, CL_TRUE, 0, job->size, host, 0, NULL, NULL) != CL_SUCCESS) {
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'job.buf' has only 64 bytes [opencl-buffer-size-mismatch]
    fprintf(stderr, "the read failed\n");
    exit(1);
  }
  return NULL;
}

void fetch(void) {
  struct Job job = {newBuffer(64), 128};
  pthread_t worker;
  TRY(pthread_create(&worker, NULL, download, &job));
  TRY(pthread_join(worker, NULL));
  clReleaseMemObject(job.buf);
}
