// RUN: %check %s
// Host memory that is touched while a command may still use it.

#include "../Inputs/common.h"

int readBeforeWait(cl_mem buf) {
  int result;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof result, &result, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'result' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  int copy = result;
  TRY(clFinish(queue));
  return copy;
}

int flushIsNoWait(cl_mem buf, int *result) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof *result, result, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host memory is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  TRY(clFlush(queue));
  return *result;
}

int finishWaits(cl_mem buf) {
  int result;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof result, &result, 0, NULL, NULL));
  TRY(clFinish(queue));
  return result;
}

int eventWaits(cl_mem buf) {
  int result;
  cl_event done;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof result, &result, 0, NULL, &done));
  TRY(clWaitForEvents(1, &done));
  clReleaseEvent(done);
  return result;
}

int laterEventWaits(cl_mem buf) {
  int result;
  cl_event marker;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof result, &result, 0, NULL, NULL));
  TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &marker));
  TRY(clWaitForEvents(1, &marker));
  clReleaseEvent(marker);
  return result;
}

int pollingWaits(cl_mem buf) {
  int result;
  cl_event done;
  cl_int state;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof result, &result, 0, NULL, &done));
  TRY(clFlush(queue));
  do
    TRY(clGetEventInfo(done, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, NULL));
  while (state > CL_COMPLETE);
  clReleaseEvent(done);
  return result;
}

int laterBlockingCallWaits(cl_mem first, cl_mem second) {
  int a, b;
  TRY(clEnqueueReadBuffer(queue, first, CL_FALSE, 0, sizeof a, &a, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, second, CL_TRUE, 0, sizeof b, &b, 0, NULL, NULL));
  return a + b;
}

static cl_command_queue newQueue(cl_command_queue_properties properties) {
  cl_int err;
  cl_command_queue created = clCreateCommandQueue(context, device, properties, &err);
  TRY(err);
  return created;
}

int blockingCallOutOfOrder(cl_mem first, cl_mem second, int *a, int *b) {
  cl_command_queue loose = newQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  TRY(clEnqueueReadBuffer(loose, first, CL_FALSE, 0, sizeof *a, a, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host memory is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  TRY(clEnqueueReadBuffer(loose, second, CL_TRUE, 0, sizeof *b, b, 0, NULL, NULL));
  int sum = *a + *b;
  clReleaseCommandQueue(loose);
  return sum;
}

int finishOnAnotherQueue(cl_mem buf, int *result) {
  cl_command_queue one = newQueue(0), other = newQueue(0);
  TRY(clEnqueueReadBuffer(one, buf, CL_FALSE, 0, sizeof *result, result, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host memory is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  TRY(clFinish(other));
  int copy = *result;
  clReleaseCommandQueue(one);
  clReleaseCommandQueue(other);
  return copy;
}

void changedDuringWrite(cl_mem buf, float *host) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_FALSE, 0, 16 * sizeof(float), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host memory is changed before anything waits for this non-blocking 'clEnqueueWriteBuffer' [opencl-async-host-access]
  host[3] = 0;
  TRY(clFinish(queue));
}

float readDuringWrite(cl_mem buf, float *host) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_FALSE, 0, 16 * sizeof(float), host, 0, NULL, NULL));
  float first = host[0];
  host[16] = 0;
  TRY(clFinish(queue));
  return first;
}

void stagingReusedOnNextPass(cl_mem buf) {
  int staging[64];
  for (int pass = 0; pass < 8; pass++) {
    memset(staging, pass, sizeof staging);
    TRY(clEnqueueWriteBuffer(queue, buf, CL_FALSE, pass * sizeof staging, sizeof staging, staging, 0, NULL, NULL));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'staging' is changed before anything waits for this non-blocking 'clEnqueueWriteBuffer' [opencl-async-host-access]
  }
  TRY(clFinish(queue));
}

void anotherElementOnEachPass(cl_mem buf, int *host, size_t n) {
  for (size_t i = 0; i < n; i++) {
    host[i] = 1;
    TRY(clEnqueueWriteBuffer(queue, buf, CL_FALSE, i * sizeof(int), sizeof(int), &host[i], 0, NULL, NULL));
  }
  TRY(clFinish(queue));
}

void freedBeforeWait(cl_mem buf, size_t n) {
  float *host = calloc(n, sizeof(float));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_FALSE, 0, n * sizeof(float), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is freed before anything waits for this non-blocking 'clEnqueueWriteBuffer' [opencl-async-host-access]
  free(host);
  TRY(clFinish(queue));
}

void leavesScope(cl_mem buf) {
  int zero = 0;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_FALSE, 0, sizeof zero, &zero, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'zero' leaves its scope before anything waits for this non-blocking 'clEnqueueWriteBuffer' [opencl-async-host-access]
}

void memoryThatOutlivesTheCall(cl_mem buf, const int *host) {
  static const int zero = 0;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_FALSE, 0, sizeof zero, &zero, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_FALSE, 0, sizeof *host, host, 0, NULL, NULL));
}

void fillCopiesItsPattern(cl_mem buf) {
  int zero = 0;
  TRY(clEnqueueFillBuffer(queue, buf, &zero, sizeof zero, 0, 16 * sizeof zero, 0, NULL, NULL));
}

void synchronize(cl_command_queue);
int mayWaitOutOfSight(cl_mem buf, cl_bool blocking) {
  int a, b;
  TRY(clEnqueueReadBuffer(queue, buf, CL_FALSE, 0, sizeof a, &a, 0, NULL, NULL));
  synchronize(queue);
  int copy = a;
  TRY(clEnqueueReadBuffer(queue, buf, blocking, 0, sizeof b, &b, 0, NULL, NULL));
  return copy + b;
}

float imageReadBeforeWait(cl_mem image, float *pixel) {
  size_t zero[3] = {0, 0, 0}, one[3] = {1, 1, 1};
  TRY(clEnqueueReadImage(queue, image, CL_FALSE, zero, one, 0, 0, pixel, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host memory is read before anything waits for this non-blocking 'clEnqueueReadImage' [opencl-async-host-access]
  return pixel[0];
}

int svmCopyReadBeforeWait(const int *shared, int *result) {
  TRY(clEnqueueSVMMemcpy(queue, CL_FALSE, result, shared, sizeof *result, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host memory is read before anything waits for this non-blocking 'clEnqueueSVMMemcpy' [opencl-async-host-access]
  return *result;
}
