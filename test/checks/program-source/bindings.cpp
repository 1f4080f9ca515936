// RUN: %check %s
// Programs in the C++ bindings.

#include "../Inputs/common.hpp"

void rawString() {
  newProgram(R"(
    kernel void k(global float4 *p) {
      p[0].q = 1;
      // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: no device can compile this source: illegal vector component name 'q' (CL_BUILD_PROGRAM_FAILURE) [opencl-program-source]
    })");
}

void wrongVersion() {
  cl::Program program(context, "kernel void k(void) {}");
  program.build("-cl-std=2.0");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the build option '-cl-std=2.0' names no version such as 'CL1.2' (CL_INVALID_BUILD_OPTIONS) [opencl-program-source]
}

static std::string load() { return "kernel void k(void) {}"; }

void deadTemporary() {
  const char *text = load().c_str();
  cl_int err;
  cl::Program program(clCreateProgramWithSource(context(), 1, &text, nullptr, &err));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the text in 'text' is read after its life has ended [opencl-program-source]
  if (err)
    throw err;
}

void liveString() {
  std::string source = load();
  cl::Program program(context, cl::Program::Sources{source});
  program.build("-cl-std=CL2.0");
}

void lastCommaReplaced() {
  std::string source = "kernel void k(global int *a) { a[0] = max(1, 2,";
  source.back() = ')';
  newProgram(source + "; }");
}

void onlyAPrefix() { newProgram(std::string("kernel void k(){}---", 17)); }
