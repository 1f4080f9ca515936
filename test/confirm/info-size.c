// RUN: %confirm %s -- | FileCheck %s

#include "Inputs/program.h"

size_t dimensions(cl_device_id device) {
  size_t count;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS, sizeof count, &count, NULL));
  return count;
}
// CHECK: [opencl-info-size]
// CHECK: confirmed on {{.*}}: element 0 reads 18446744069414584323; with the fix, 3
// CHECK-NEXT: some numbers were chosen
