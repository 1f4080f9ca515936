// RUN: %check %s
// A fault in a kernel's file is reported there.

#include "../Inputs/common.h"

void build(void) {
  char *source = readFile("Inputs/typo.cl");
  cl_int err;
  cl_program program = clCreateProgramWithSource(context, 1, (const char **)&source, NULL, &err);
  TRY(err);
  TRY(clBuildProgram(program, 0, NULL, "", NULL, NULL));
  // CHECK: typo.cl:2:{{[0-9]+}}: warning: no device can compile this source: expected ';' at end of declaration (CL_BUILD_PROGRAM_FAILURE) [opencl-program-source]
  // CHECK: :[[@LINE-2]]:{{[0-9]+}}: note: the program is built here
  clReleaseProgram(program);
  free(source);
}
