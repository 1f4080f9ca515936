// RUN: %check %s
// RUN: %check %s --option opencl.Pedantic=true --prefix PEDANTIC
// A wider variable that starts as zero gets the right value on a little-endian host.

#include "../Inputs/common.h"

size_t uintIntoZeroedSizeT(void) {
  size_t units = 0;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof units, &units, NULL));
  // PEDANTIC: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_MAX_COMPUTE_UNITS' yields 'cl_uint' of 4 bytes, so the other 4 bytes of 'units' keep their old contents [opencl-info-size]
  return units;
}
