// A product of two matrices, in which the kernel takes nearly all of the time.
#include "setup.h"

enum { SIDE = 192 };

int main(void) {
  static float numbers[SIDE * SIDE];
  setUp();
  cl_kernel square = newKernel("kernel void square(global const float *in, global float *out) {"
                               "  size_t x = get_global_id(0), y = get_global_id(1), side = get_global_size(0);"
                               "  float sum = 0;"
                               "  for (size_t k = 0; k < side; k++) sum += in[y * side + k] * in[k * side + x];"
                               "  out[y * side + x] = sum; }", "square");
  cl_mem in = newBuffer(CL_MEM_COPY_HOST_PTR, sizeof numbers, numbers), out = newBuffer(0, sizeof numbers, NULL);
  require(clSetKernelArg(square, 0, sizeof in, &in));
  require(clSetKernelArg(square, 1, sizeof out, &out));
  require(clEnqueueNDRangeKernel(queue, square, 2, NULL, (size_t[]){SIDE, SIDE}, NULL, 0, NULL, NULL));
  require(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, sizeof numbers, numbers, 0, NULL, NULL));
}
