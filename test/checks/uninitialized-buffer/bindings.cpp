// RUN: %check %s
// Unwritten buffers in the C++ bindings.

#include "../Inputs/common.hpp"

static const char *source = "kernel void copy(global const int *in, global int *out) { out[0] = in[0]; }";

void neverUploaded() {
  cl::Buffer in(context, CL_MEM_READ_ONLY, sizeof(int)), out(context, CL_MEM_WRITE_ONLY, sizeof(int));
  cl::KernelFunctor<cl::Buffer, cl::Buffer> copy(newProgram(source), "copy");
  copy(cl::EnqueueArgs(queue, cl::NDRange(1)), in, out);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'copy' reads 'in', which nothing has written [opencl-uninitialized-buffer]
}

void uploaded(const std::array<int, 1> &data) {
  cl::Buffer in(context, CL_MEM_READ_ONLY, sizeof(int)), out(context, CL_MEM_WRITE_ONLY, sizeof(int));
  cl::copy(queue, data.begin(), data.end(), in);
  cl::KernelFunctor<cl::Buffer, cl::Buffer> copy(newProgram(source), "copy");
  copy(cl::EnqueueArgs(queue, cl::NDRange(1)), in, out);
}
