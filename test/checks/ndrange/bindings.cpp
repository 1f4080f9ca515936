// RUN: %check %s
// Launch ranges in the C++ bindings.

#include "../Inputs/common.hpp"

static const char *const Source = R"(
kernel void plain(global int *p) { p[get_global_id(0)] = 0; }
kernel void grid(global int *p) { p[get_global_id(1) * get_global_size(0) + get_global_id(0)] = 0; }
)";

void growingOffset(size_t n) {
  cl::Buffer buf(context, CL_MEM_READ_WRITE, n * sizeof(int));
  cl::Kernel k(newProgram(Source), "plain");
  k.setArg(0, buf);
  for (size_t pass = 0; pass < 4; ++pass) {
    queue.enqueueNDRangeKernel(k, cl::NDRange(pass * 8), cl::NDRange(n));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'plain' to byte '4 * n + 32' of 'buf', which has only 'n * sizeof(int)' bytes [opencl-ndrange]
  }
}

void wholeGrid(size_t width, size_t height) {
  cl::Buffer buf(context, CL_MEM_READ_WRITE, width * height * sizeof(int));
  cl::Kernel k(newProgram(Source), "grid");
  k.setArg(0, buf);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(width, height));
}

void secondDimensionNotAMultiple(const cl::Buffer &buf) {
  cl::Kernel k(newProgram(Source, "-cl-std=CL1.2"), "grid");
  k.setArg(0, buf);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64, 60), cl::NDRange(8, 8));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the global size 60 is no multiple of the local size 8 in dimension 1 [opencl-ndrange]
}

// This constructor builds with -cl-std=CL2.0.
void builtByConstructor(const cl::Buffer &buf) {
  cl::Kernel k(cl::Program(context, Source, true), "plain");
  k.setArg(0, buf);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(1000), cl::NDRange(64));
}

// NDRange fills the dimensions that it is not given with 1.
void localWithFewerDimensions(const cl::Kernel &k) {
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64, 64), cl::NDRange(8));
}

void functor(size_t n) {
  cl::Buffer buf(context, CL_MEM_READ_WRITE, n * sizeof(int));
  cl::KernelFunctor<cl::Buffer> plain(newProgram(Source), "plain");
  plain(cl::EnqueueArgs(queue, cl::NDRange(n)), buf);
  plain(cl::EnqueueArgs(queue, cl::NDRange(n + 1)), buf);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch takes kernel 'plain' to byte '4 * n + 4' of 'buf', which has only 'n * sizeof(int)' bytes [opencl-ndrange]
}
