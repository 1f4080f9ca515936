#include <CL/cl.h>

cl_int shift(cl_context context, cl_command_queue queue, cl_mem to) {
  cl_int sums[4] = {0, 31, 31, 31}, status;
  cl_mem from = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof sums, sums, &status);
  if (status != CL_SUCCESS)
    return status;
  status = clEnqueueCopyBuffer(queue, from, to, 1, 0, 3 * sizeof(cl_int), 0, NULL, NULL);
  clReleaseMemObject(from);
  return status;
}

cl_int overwrite(cl_command_queue queue) {
  cl_int status = clFlush(queue);
  status = clFinish(queue);
  return status;
}

void drain(cl_command_queue queue) {
  clFlush(queue);
  clFinish(queue);
}
