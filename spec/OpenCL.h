// The Khronos header, with the names of every version.

#ifndef OPENCL_TIDY_SPEC_OPENCL_H
#define OPENCL_TIDY_SPEC_OPENCL_H

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif
#include <CL/cl.h>

#endif
