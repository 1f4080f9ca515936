// Turns the exclusive prefix sums of a histogram into inclusive ones, by
// dropping the leading zero on the device. It has three bugs on purpose, and
// the compiler warns about none of them.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <stdio.h>
#include <stdlib.h>

enum { BINS = 3 };

static void check(cl_int status) {
  if (status != CL_SUCCESS) {
    fprintf(stderr, "OpenCL error %d\n", status);
    exit(1);
  }
}

int main(void) {
  cl_int status;
  cl_platform_id platform;
  cl_device_id device;
  check(clGetPlatformIDs(1, &platform, NULL));
  check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
  cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, &status);
  check(status);
  cl_command_queue queue = clCreateCommandQueue(context, device, 0, &status);
  check(status);

  cl_int sums[BINS + 1] = {0, 31, 31, 31};
  cl_mem exclusive =
      clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof sums, sums, &status);
  check(status);
  cl_mem inclusive = clCreateBuffer(context, CL_MEM_READ_WRITE,
                                    BINS * sizeof(cl_int), NULL, &status);
  check(status);

  // Bug 1: this skips one byte, not one element.
  check(clEnqueueCopyBuffer(queue, exclusive, inclusive, 1, 0,
                            BINS * sizeof(cl_int), 0, NULL, NULL));

  // Bug 2: this reads three bytes, not three elements.
  cl_int result[BINS] = {0};
  check(clEnqueueReadBuffer(queue, inclusive, CL_TRUE, 0, BINS, result, 0, NULL,
                            NULL));
  for (int i = 0; i < BINS; i++)
    printf("up to bin %d: %d\n", i, result[i]);

  // Bug 3: if this read fails, the total that is printed is stale.
  cl_int total = 0;
  clEnqueueReadBuffer(queue, exclusive, CL_TRUE, BINS * sizeof(cl_int),
                      sizeof total, &total, 0, NULL, NULL);
  printf("total: %d\n", total);

  clReleaseMemObject(inclusive);
  clReleaseMemObject(exclusive);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
