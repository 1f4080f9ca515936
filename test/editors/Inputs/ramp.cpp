#include "device.hpp"

void ramp(cl_context context, cl_command_queue queue) {
  Kernel made;
  made.queue = queue;
  made.kernel = buildRamp(context);
  made.set(0, 2.0);
  clReleaseKernel(made.kernel);
}
