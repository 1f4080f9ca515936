#include <CL/cl.h>

typedef float real;
cl_kernel build(cl_context context);

static inline void drain(cl_command_queue queue) {
  clFinish(queue);
}
