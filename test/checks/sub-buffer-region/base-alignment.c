// RUN: %check %s
// RUN: %check %s --option opencl-sub-buffer-region.BaseAlignment=512 --prefix STRICT
// A device may ask for more than the specification's least alignment.

#include "../Inputs/common.h"

cl_mem at128(cl_mem parent) {
  cl_buffer_region region = {128, 64};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
  // STRICT: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin' is 'region.origin' (128), which is no multiple of the base alignment of 512 bytes [opencl-sub-buffer-region]
}

cl_mem at512(cl_mem parent) {
  cl_buffer_region region = {512, 64};
  return clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}
