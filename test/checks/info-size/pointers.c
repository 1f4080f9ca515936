// RUN: %check %s

#include "../Inputs/common.h"

void binaryInPlaceOfItsPointer(cl_program program, unsigned char *binary, size_t size) {
  TRY(clGetProgramInfo(program, CL_PROGRAM_BINARIES, size, binary, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_PROGRAM_BINARIES' yields an array of 'unsigned char *' of 8 bytes, but 'binary' holds 'unsigned char' of 1 [opencl-info-size]
  TRY(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
}
