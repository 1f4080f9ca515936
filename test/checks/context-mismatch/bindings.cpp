// RUN: %check %s
// Contexts in the C++ bindings, where one that is left out is the default.

#include "../Inputs/common.hpp"

void otherArgument() {
  cl::Context first(device), second(device);
  cl::Kernel k(cl::Program(first, "kernel void k(global int *p) {}", true), "k");
  cl::Buffer buffer(second, CL_MEM_READ_WRITE, sizeof(int));
  k.setArg(0, buffer);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buffer' and 'k' belong to different contexts [opencl-context-mismatch]
}

void copiedContext(int value) {
  cl::Context first(device), second = first;
  cl::CommandQueue own(first, device);
  cl::Buffer buffer(second, CL_MEM_READ_WRITE, sizeof value);
  own.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof value, &value);
}

int main(int count, char **) {
  cl::Context first(CL_DEVICE_TYPE_ALL);
  cl::CommandQueue own(first);
  cl::Buffer buffer(CL_MEM_READ_WRITE, sizeof count);
  own.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof count, &count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buffer' and 'own' belong to different contexts (CL_INVALID_CONTEXT) [opencl-context-mismatch]
}
