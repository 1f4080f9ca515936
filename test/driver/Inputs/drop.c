#include <CL/cl.h>

void drain(cl_command_queue queue) {
  clFinish(queue);
}
