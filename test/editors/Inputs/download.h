#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

static inline cl_int download(cl_command_queue queue, cl_mem from, size_t size, void *to) {
  return clEnqueueReadBuffer(queue, from, CL_TRUE, 0, size, to, 0, NULL, NULL);
}
