// RUN: %check %s
// A member of a union has the room of the whole union.

#include "../Inputs/common.h"

cl_uint intoAUnion(void) {
  union {
    cl_uint number;
    char text[512];
  } answer;
  TRY(clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof answer, answer.text, NULL));
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof answer, &answer.number, NULL));
  return answer.number;
}

cl_uint intoAStruct(void) {
  struct {
    char text[512];
    cl_uint number;
  } answer;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_COMPUTE_UNITS, sizeof answer, &answer.number, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'param_value_size' is 516 bytes, but 'answer.number' has only 4 [opencl-info-size]
  return answer.number;
}

cl_uint unionIsTooSmall(void) {
  union {
    cl_uint number;
    cl_bool flag;
  } answer;
  TRY(clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof answer, &answer.number, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_GLOBAL_MEM_SIZE' yields 'cl_ulong' of 8 bytes, but 'param_value_size' leaves room for only 4 bytes [opencl-info-size]
  return answer.number;
}
