// RUN: %check %s
// A finding needs a path that some input takes.

#include "../Inputs/common.h"

void orderIsACycle(cl_mem buf, int a, int b, int c) {
  char host[64];
  if (a < b && b < c && c < a)
    TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
}

void orderIsAChain(cl_mem buf, int a, int b, int c) {
  char host[64];
  if (a < b && b < c && a < c)
    TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
}

void oddMultipleOfFour(cl_mem buf, unsigned n) {
  char host[64];
  if (n % 4 == 0 && n % 2 == 1)
    TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
}

void oddMultipleOfThree(cl_mem buf, unsigned n) {
  char host[64];
  if (n % 3 == 0 && n % 2 == 1)
    TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
}

void testsRuleOutTheSmallBuffer(const void *host, int n, int limit) {
  cl_mem buf = newBuffer(n > 16 ? 128 : 64);
  if (limit > 16 && n > limit)
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void testOfAnotherInput(const void *host, int n, int limit) {
  cl_mem buf = newBuffer(n > 16 ? 128 : 64);
  if (limit > 16)
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'buf' has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void releasedUnderTheOppositeTest(const void *host, int early) {
  cl_mem buf = newBuffer(64);
  if (early)
    clReleaseMemObject(buf);
  if (!early) {
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
    clReleaseMemObject(buf);
  }
}

void releasedUnderAnUnrelatedTest(const void *host, int early) {
  cl_mem buf = newBuffer(64);
  if (early)
    clReleaseMemObject(buf);
  if (getchar() == 'w')
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is used after its last reference is gone [opencl-object-lifetime]
  if (!early)
    clReleaseMemObject(buf);
}
