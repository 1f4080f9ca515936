// Usage: shift [OFFSET [skip|abort]]
#include "setup.h"

int main(int argc, char **argv) {
  size_t skip = argc > 1 ? atoi(argv[1]) : 1;
  const char *mode = argc > 2 ? argv[2] : "";
  cl_int totals[4] = {0, 31, 31, 31};
  setUp();
  cl_mem prefix = newBuffer(CL_MEM_COPY_HOST_PTR, sizeof totals, totals);
  cl_mem shifted = newBuffer(CL_MEM_READ_WRITE, sizeof totals, NULL);
  if (strcmp(mode, "skip") == 0)
    return 0;
  require(
      clEnqueueCopyBuffer(queue, prefix, shifted,
                          skip,
                          0, 3 * sizeof(int), 0, NULL, NULL));
  require(clEnqueueReadBuffer(queue, shifted, CL_TRUE, 0, 3 * sizeof(int), totals, 0, NULL, NULL));
  printf("first total: %d\n", totals[0]);
  fflush(stdout);
  if (strcmp(mode, "abort") == 0)
    abort();
  return 7;
}
