// RUN: %check %s
// A KernelFunctor passes pointers as shared virtual memory.

#include "../Inputs/common.hpp"

static const char *Source = "kernel void mark(global int *out) {}";

void rawPointer(int *shared) {
  cl::KernelFunctor<int *> mark(newProgram(Source), "mark");
  mark(cl::EnqueueArgs(queue, cl::NDRange(1)), shared);
}

void ownedPointer() {
  auto owned = cl::allocate_svm<int, cl::SVMTraitCoarse<>>();
  queue.enqueueUnmapSVM(owned);
  cl::KernelFunctor<decltype(owned) &> mark(newProgram(Source), "mark");
  mark(cl::EnqueueArgs(queue, cl::NDRange(1)), owned).wait();
}

void numberForAPointer() {
  cl::KernelFunctor<int> mark(newProgram(Source), "mark");
  mark(cl::EnqueueArgs(queue, cl::NDRange(1)), 7);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'out' of kernel 'mark' takes a buffer, but gets the host's 'int' [opencl-kernel-arg]
}
