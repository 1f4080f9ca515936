#include <CL/cl.h>

cl_int finish(cl_command_queue queue) { return clFinish(queue); }
