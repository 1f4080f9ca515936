// RUN: %check %s
// Another build may give a macro another type, so no fix writes the type's name.

#include "../Inputs/common.h"

#define REAL float

void download(cl_mem buf, size_t n) {
  REAL *host = calloc(n, sizeof(REAL));
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'float', which take '4 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n * sizeof(host[0]), host, 0, NULL, NULL));
  free(host);
}
