// RUN: %check %s
// Handles that lie in arrays.

#include "../Inputs/common.h"

#define WRITE(buffer, size) TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, host, 0, NULL, NULL))

cl_mem *filledInALoop(size_t count, const void *host) {
  cl_mem *pool = malloc(count * sizeof *pool);
  for (size_t i = 0; i < count; ++i)
    pool[i] = newBuffer(64);
  for (size_t i = 0; i < count; ++i)
    WRITE(pool[i], 128);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but the buffer has only 64 bytes [opencl-buffer-size-mismatch]
  return pool;
}

cl_mem *eachWithItsOwnSize(size_t count, const void *host) {
  cl_mem *levels = malloc(count * sizeof *levels);
  for (size_t i = 0; i < count; ++i)
    levels[i] = newBuffer(64 * (i + 1));
  if (count > 1)
    WRITE(levels[count - 1], 128);
  return levels;
}

void doubleBuffer(unsigned frame, const void *host) {
  cl_mem pair[2] = {newBuffer(64), newBuffer(64)};
  WRITE(pair[frame & 1], 64);
  WRITE(pair[frame & 1], 128);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 128 bytes, but the buffer has only 64 bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(pair[0]);
  clReleaseMemObject(pair[1]);
}
