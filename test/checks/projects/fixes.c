// RUN: %check %s
// A fix is offered where there is one right edit, and never in a macro's body.

#include "../Inputs/common.h"

#define READ_FOUR(buffer, host) TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, 4 * sizeof(short), host, 0, NULL, NULL))

void sumGetsParentheses(cl_mem buffer, size_t n) {
  float *host = calloc(n + 1, sizeof(float));
  TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, n + 1, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n + 1' counts elements of 'float', which take '4 * n + 4' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, (n + 1) * sizeof(float), host, 0, NULL, NULL));
  free(host);
}

void oneBecomesTheSize(cl_mem buffer, int *host) {
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 1, 3 * sizeof(int), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'offset' counts bytes, so 1 points inside a 4-byte 'int' [opencl-byte-offset]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, sizeof(int), 3 * sizeof(int), host, 0, NULL, NULL));
}

void typeIsReplacedWhereItIsWritten(cl_mem buffer) {
  double host[8];
  size_t size = 8 * sizeof(float);
  // CHECK-FIXES: {{^}}  size_t size = 8 * sizeof(double);
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(float)' (4 bytes) for each 'double', which takes 8 [opencl-wrong-sizeof]
}

void macroBodyStays(cl_mem buffer) {
  float host[4];
  READ_FOUR(buffer, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' uses 'sizeof(short)' (2 bytes) for each 'float', which takes 4 [opencl-wrong-sizeof]
  // CHECK-FIXES: {{^}}  READ_FOUR(buffer, host);
}

cl_kernel nameIsCorrected(void) {
  return newKernel("kernel void invert(void) {}", "invret");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel named 'invret'; did you mean 'invert'? [opencl-kernel-arg]
  // CHECK-FIXES: {{^}}  return newKernel("kernel void invert(void) {}", "invert");
}
