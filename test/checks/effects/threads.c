// RUN: %check %s
// A thread does what its start routine does.

#include "../Inputs/common.h"
#include <pthread.h>

static size_t setByWorker, keptByWorker;

static void *shrinkGlobal(void *unused) {
  setByWorker = 64;
  return unused;
}

void workerSetsOneOfTwo(cl_mem buf) {
  char host[64];
  pthread_t worker;
  setByWorker = keptByWorker = 128;
  TRY(pthread_create(&worker, NULL, shrinkGlobal, NULL));
  TRY(pthread_join(worker, NULL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, setByWorker, host, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, keptByWorker, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
}

static pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;

static void *shrinkArgument(void *size) {
  pthread_mutex_lock(&gate);
  *(size_t *)size = 64;
  pthread_mutex_unlock(&gate);
  return NULL;
}

void workerWritesAfterItsCreator(cl_mem buf) {
  char host[64];
  size_t given, other = 128;
  pthread_t worker;
  pthread_mutex_lock(&gate);
  TRY(pthread_create(&worker, NULL, shrinkArgument, &given));
  given = 128;
  pthread_mutex_unlock(&gate);
  TRY(pthread_join(worker, NULL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, given, host, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, other, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
}
