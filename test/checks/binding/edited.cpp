// RUN: %check %s
// Source that the host puts together or edits, and bodies that do not parse.

#include "../Inputs/common.hpp"

static cl::Kernel make(const std::string &source) { return {newProgram(source), "tune"}; }

static std::string withType(const std::string &type) {
  std::string source = "kernel void tune(TYPE by) {}";
  source.replace(source.find("TYPE"), 4, type);
  return source;
}

void replaced(double by) {
  make(withType("double")).setArg(0, by);
  make(withType("float")).setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'tune' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void fromSources(double by) {
  cl::Program::Sources sources;
  sources.emplace_back("typedef float real;\n");
  sources.emplace_back("kernel void tune(real by) {}");
  cl::Program program(context, sources);
  program.build("");
  cl::Kernel(program, "tune").setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'tune' is 'real' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void unknownComment(const std::string &version, double by) {
  make("// " + version + "\nkernel void tune(float by) {}").setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'tune' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void errorInBody(double by) {
  make("kernel void tune(float by) { by = UNKNOWN_MACRO(; }").setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'tune' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}
