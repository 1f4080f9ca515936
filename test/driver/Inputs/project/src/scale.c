#include "gpu.h"

cl_int scale(cl_context context, cl_command_queue queue, real by) {
  cl_kernel kernel = build(context);
  cl_int status = clSetKernelArg(kernel, 0, sizeof by, &by);
  clReleaseKernel(kernel);
  drain(queue);
  clFlush(queue);
  return status;
}
