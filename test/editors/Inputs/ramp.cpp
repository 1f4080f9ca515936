#include "device.hpp"

void ramp(cl_context context) {
  Kernel made;
  made.kernel = buildRamp(context);
  made.set(0, 2.0);
  clReleaseKernel(made.kernel);
}
