// RUN: %check %s
// Memory flags in the C++ bindings.

#include "../Inputs/common.hpp"

cl::Buffer pointerWithoutFlag() {
  std::vector<float> host(16);
  return cl::Buffer(context, CL_MEM_READ_ONLY, host.size() * sizeof(float), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host_ptr' is given, but the flags have neither CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR [opencl-mem-flags]
}

cl::Buffer pointerLeftAtItsDefault() {
  return cl::Buffer(context, CL_MEM_COPY_HOST_PTR, 64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the flags have CL_MEM_COPY_HOST_PTR, but no host pointer is given [opencl-mem-flags]
}

static const char *const Source =
    "kernel void copy(global const int *from, global int *to) { to[get_global_id(0)] = from[get_global_id(0)]; }";

// The iterator constructor's first bool asks for CL_MEM_READ_ONLY.
void iteratorsReadOnly(const cl::Buffer &from, std::vector<int> &host) {
  cl::Buffer to(context, host.begin(), host.end(), true);
  cl::KernelFunctor<cl::Buffer, cl::Buffer> copy(newProgram(Source), "copy");
  copy(cl::EnqueueArgs(queue, cl::NDRange(host.size())), from, to);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'copy' writes 'to', which has CL_MEM_READ_ONLY [opencl-mem-flags]
}

void iteratorsReadWrite(std::vector<int> &host) {
  cl::Buffer from(context, host.begin(), host.end(), true), to(context, host.begin(), host.end(), false);
  cl::KernelFunctor<cl::Buffer, cl::Buffer> copy(newProgram(Source), "copy");
  copy(cl::EnqueueArgs(queue, cl::NDRange(host.size())), from, to);
}

void rolesSwap(size_t n) {
  cl::Buffer from(context, CL_MEM_READ_ONLY, n * sizeof(int)), to(context, CL_MEM_READ_WRITE, n * sizeof(int));
  cl::Kernel k(newProgram(Source), "copy");
  for (int pass = 0; pass < 10; ++pass) {
    k.setArg(0, from);
    k.setArg(1, to);
    queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(n));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'copy' writes 'from', which has CL_MEM_READ_ONLY [opencl-mem-flags]
    std::swap(from, to);
  }
}

void hostReadsNoAccess(void *host) {
  cl::Buffer buf(context, CL_MEM_HOST_NO_ACCESS, 64);
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, 64, host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the host reads 'buf', which has CL_MEM_HOST_NO_ACCESS [opencl-mem-flags]
}
