// RUN: %check %s
// The length of an answer must fit its destination, and binaries go through pointers.

#include "../Inputs/common.h"
#include <vector>

void intoFixedArray() {
  size_t length;
  char text[64];
  TRY(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, nullptr, &length));
  TRY(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, length, text, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'param_value_size' is the length of the answer, which may be more than the 64 bytes of 'text' [opencl-info-size]
}

void testedFirst() {
  size_t length;
  char text[64];
  TRY(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, 0, nullptr, &length));
  if (length <= sizeof text)
    TRY(clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, length, text, nullptr));
}

void binaries(cl_program program, size_t length) {
  std::vector<std::vector<unsigned char>> blobs(1, std::vector<unsigned char>(length));
  std::vector<unsigned char *> starts{blobs[0].data()};
  TRY(clGetProgramInfo(program, CL_PROGRAM_BINARIES, starts.size() * sizeof(char *), starts.data(), nullptr));
  TRY(clGetProgramInfo(program, CL_PROGRAM_BINARIES, blobs.size() * sizeof(char *), blobs.data(), nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_PROGRAM_BINARIES' yields an array of 'unsigned char *' of 8 bytes, but 'blobs' holds 'std::vector<unsigned char>' of 24 [opencl-info-size]
}
