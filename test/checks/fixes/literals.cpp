// RUN: %check %s
// A double literal for a float parameter gets its suffix.

#include "../Inputs/common.hpp"

static const char *Source = "kernel void fall(float gravity) {}";

void literal() {
  cl::Kernel k(newProgram(Source), "fall");
  k.setArg(0, 9.81);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'gravity' of kernel 'fall' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  // CHECK-FIXES: {{^}}  k.setArg(0, 9.81f);
}

void literalIsAlsoUsedAsADouble(double &weight) {
  cl::Kernel k(newProgram(Source), "fall");
  const double gravity = 9.81;
  // CHECK-FIXES: {{^}}  const double gravity = 9.81;
  k.setArg(0, gravity);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'gravity' of kernel 'fall' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  weight *= gravity;
}

void literalIsTooLargeForAFloat() {
  cl::Kernel k(newProgram(Source), "fall");
  k.setArg(0, 1e300);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'gravity' of kernel 'fall' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  // CHECK-FIXES: {{^}}  k.setArg(0, 1e300);
}
