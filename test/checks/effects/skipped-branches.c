// RUN: %check %s
// A branch or a function that is too long to follow still has its effects.

#include "../Inputs/common.h"

#define TEN(code) code code code code code code code code code code
#define NUMERICS(x) TEN(TEN(x = x * x + 0.5;))

static size_t setInBranch, keptInBranch, setInHelper, keptInHelper;

double branchSetsTheSize(cl_mem buf, double x) {
  char host[64];
  setInBranch = 128;
  if (x > 0) {
    NUMERICS(x)
    setInBranch = 64;
  } else {
    NUMERICS(x)
    setInBranch = 32;
  }
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, setInBranch, host, 0, NULL, NULL));
  return x;
}

double branchLeavesTheSize(cl_mem buf, double x) {
  char host[64];
  keptInBranch = 128;
  if (x > 0) {
    NUMERICS(x)
  }
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, keptInBranch, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
  return x;
}

static double tune(double x) {
  NUMERICS(x)
  setInHelper = 64;
  return x;
}

double helperSetsOneOfTwo(cl_mem buf, double x) {
  char host[64];
  setInHelper = keptInHelper = 128;
  x = tune(x);
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, setInHelper, host, 0, NULL, NULL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, keptInHelper, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but 'host' has only 64 bytes [opencl-buffer-size-mismatch]
  return x;
}
