// RUN: %check %s
// No fix edits text that has another use which the edit would change.

#include "../Inputs/common.h"

static void downloadBoth(cl_mem buf, void *to, size_t count) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, count * sizeof(float), to, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(float)' (4 bytes) for each 'double', which takes 8 [opencl-wrong-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, count * sizeof(float), to, 0, NULL, NULL));
}

void helperServesTwoTypes(cl_mem a, cl_mem b) {
  float weights[100];
  double sums[100];
  downloadBoth(a, weights, 100);
  downloadBoth(b, sums, 100);
  // CHECK-FIXES: {{^}}  downloadBoth(b, sums, 100);
}

static void downloadOne(cl_mem buf, void *to, size_t count) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, count * sizeof(float), to, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(float)' (4 bytes) for each 'double', which takes 8 [opencl-wrong-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, count * sizeof(double), to, 0, NULL, NULL));
}

void helperServesOneType(cl_mem buf) {
  double sums[100];
  downloadOne(buf, sums, 100);
}

#define READ(buf, n, to) TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, to, 0, NULL, NULL))
#define READ_AND_DOUBLE(buf, n, to)                                            \
  do {                                                                         \
    READ(buf, n, to);                                                          \
    for (size_t i = 0; i < n; ++i)                                             \
      to[i] *= 2;                                                              \
  } while (0)

void macroUsesItsArgumentTwice(cl_mem buf, size_t n) {
  float *host = calloc(n, sizeof(float));
  READ_AND_DOUBLE(buf, n, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  READ_AND_DOUBLE(buf, n, host);
  free(host);
}

void macroUsesItsArgumentOnce(cl_mem buf, size_t n) {
  float *host = calloc(n, sizeof(float));
  READ(buf, n, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  READ(buf, n * sizeof(float), host);
  free(host);
}

static void readAndSum(cl_mem buf, void *to, size_t n, float *sum) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, to, 0, NULL, NULL));
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(float), to, 0, NULL, NULL));
  for (size_t i = 0; i < n; ++i)
    *sum += ((float *)to)[i];
}

void countIsAlsoLoopedOver(cl_mem buf, size_t n, float *sum) {
  float *host = calloc(n, sizeof(float));
  readAndSum(buf, host, n, sum);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  readAndSum(buf, host, n, sum);
  free(host);
}

static void readAndRecord(cl_mem buf, void *to, size_t n, size_t *count) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, to, 0, NULL, NULL));
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, to, 0, NULL, NULL));
  *count = n;
}

void countIsAlsoStored(cl_mem buf, size_t n, size_t *count) {
  float *host = calloc(n, sizeof(float));
  readAndRecord(buf, host, n, count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  readAndRecord(buf, host, n, count);
  free(host);
}

static void readBytes(cl_mem buf, void *to, size_t n) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, to, 0, NULL, NULL));
}

void countIsOnlyASize(cl_mem buf, size_t n) {
  float *host = calloc(n, sizeof(float));
  readBytes(buf, host, n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  readBytes(buf, host, n * sizeof(float));
  free(host);
}
