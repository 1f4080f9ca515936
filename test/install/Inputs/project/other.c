#include <CL/cl.h>

void finish(cl_command_queue queue) { clFinish(queue); }
