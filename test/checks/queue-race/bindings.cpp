// RUN: %check %s
// Kernels on two queues of the C++ bindings.

#include "../Inputs/common.hpp"

struct Pipeline {
  cl::CommandQueue first{context, device}, second{context, device};
  cl::Program program = newProgram("kernel void make(global int *p) { p[get_global_id(0)] = 1; }"
                                   "kernel void use(global const int *p, global int *q) { q[0] = p[0]; }");
  cl::Kernel make{program, "make"}, use{program, "use"};
  cl::Buffer data{context, CL_MEM_READ_WRITE, 64 * sizeof(int)}, result{context, CL_MEM_READ_WRITE, sizeof(int)};

  Pipeline() {
    make.setArg(0, data);
    use.setArg(0, data);
    use.setArg(1, result);
  }
};

void unordered() {
  Pipeline p;
  p.first.enqueueNDRangeKernel(p.make, cl::NullRange, cl::NDRange(64));
  p.second.enqueueNDRangeKernel(p.use, cl::NullRange, cl::NDRange(1));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'use' reads 'data' without waiting for kernel 'make', which writes it on another queue [opencl-queue-race]
}

void ordered() {
  Pipeline p;
  std::vector<cl::Event> made(1);
  p.first.enqueueNDRangeKernel(p.make, cl::NullRange, cl::NDRange(64), cl::NullRange, nullptr, &made[0]);
  p.second.enqueueNDRangeKernel(p.use, cl::NullRange, cl::NDRange(1), cl::NullRange, &made);
}

static void runOnBoth(const char *source, int first, int second) {
  Pipeline p;
  cl::Kernel k(newProgram(source), "k");
  k.setArg(0, p.data);
  k.setArg(1, first);
  p.first.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64));
  k.setArg(1, second);
  p.second.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64));
}

void guardsMayKeepApart(int first, int second) {
  runOnBoth("kernel void k(global int *p, int n) { int i = get_global_id(0); if (i % 2 == n) p[i] = 1; }", first, second);
}

void guardsKeepApart() {
  runOnBoth("kernel void k(global int *p, int n) { int i = get_global_id(0); if (i >= n && i < n + 32) p[i] = 1; }", 0, 32);
}

void onlyAtomics() { runOnBoth("kernel void k(global int *p, int n) { atomic_add(p, n); }", 1, 2); }
