// 10,000 small launches. With an argument it also makes the mistakes that the findings are about.
#include "setup.h"

static cl_int launch(cl_kernel kernel, cl_mem buffer, size_t items) {
  require(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  return clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL);
}

// The same functions as in the loop, so the layer must tell each launch's line.
static void makeMistakes(cl_kernel kernel) {
  cl_mem small = newBuffer(CL_MEM_READ_WRITE, 60 * sizeof(int), NULL);
  require(launch(kernel, small, 64));
  cl_mem fitting = newBuffer(CL_MEM_READ_WRITE, 64 * sizeof(int), NULL);
  clSetKernelArg(kernel, 0, sizeof fitting, &fitting);
  for (int pass = 0; pass < 3; pass++) {
    cl_event leaked;
    require(clEnqueueMarkerWithWaitList(queue, 0, NULL, &leaked));
  }
}

int main(int argc, char **argv) {
  setUp();
  cl_kernel mark = newKernel("kernel void mark(global int *p) { p[get_global_id(0)] = 1; }", "mark");
  cl_mem marks = newBuffer(CL_MEM_READ_WRITE, 64 * sizeof(int), NULL);
  if (argc > 1)
    makeMistakes(mark);
  for (int step = 0; step < 10000; step++)
    require(launch(mark, marks, 64));
  require(clFinish(queue));
}
