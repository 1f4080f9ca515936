// RUN: %check %s
// Each way to a kernel in the C++ bindings. Every kernel takes a float and gets
// a double, so a finding shows that it was bound.

#include "../Inputs/common.hpp"

#include <fstream>
#include <sstream>

void rawString() {
  cl::Program program(context, R"CL(kernel void gain(float by) {})CL", true);
  cl::Kernel(program, "gain").setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void concatenated() {
  std::string source = std::string("typedef float real;\n") + "kernel void ";
  source += "gain(real by) {}";
  cl::Kernel(newProgram(source), "gain").setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'real' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void sources() {
  cl::Program::Sources pieces{"typedef float real;\n"};
  pieces.push_back("kernel void gain(real by) {}");
  cl::Program program(context, pieces);
  program.build({device});
  cl::Kernel(program, "gain").setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'real' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

static std::string slurp(const std::string &path) {
  std::ifstream file(path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

void fileReadByHelper() {
  cl::Kernel(newProgram(slurp("Inputs/gain.cl")), "gain").setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void fileReadByLines() {
  std::ifstream file("Inputs/gain.cl");
  std::string source, line;
  while (std::getline(file, line))
    source += line + "\n";
  cl::Kernel(newProgram(source), "gain").setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void optionsFromStream(int tile) {
  std::ostringstream options;
  options << "-DREAL=" << "float" << " -DTILE=" << tile;
  cl::Kernel(newProgram("kernel void gain(REAL by) {}", options.str()), "gain").setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void optionsFromStrings(int tile) {
  std::string options = "-DTILE=" + std::to_string(tile) + " -DREAL=float";
  cl::Kernel(newProgram("kernel void gain(REAL by) {}", options), "gain").setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void createKernels() {
  std::vector<cl::Kernel> kernels;
  newProgram("kernel void gain(float by) {}").createKernels(&kernels);
  kernels[0].setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void functor() {
  cl::KernelFunctor<double> gain(newProgram("kernel void gain(float by) {}"), "gain");
  gain(cl::EnqueueArgs(queue, cl::NDRange(1)), 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void makeKernel() {
  cl::compatibility::make_kernel<double> gain(newProgram("kernel void gain(float by) {}"), "gain");
  gain(cl::EnqueueArgs(queue, cl::NDRange(1)), 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void throughRawHandle(double by) {
  cl::Kernel k(newProgram("kernel void gain(float by) {}"), "gain");
  if (clSetKernelArg(k(), 0, sizeof by, &by) != CL_SUCCESS)
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
    std::abort();
}

void unknownPrelude(const std::string &prelude) {
  cl::Kernel(newProgram(prelude + "kernel void gain(real by) {}"), "gain").setArg(0, 1.0);
}

void rewritten() {
  std::string source = "kernel void gain(float by) {}";
  source.replace(source.find("float"), 5, "double");
  cl::Kernel(newProgram(source), "gain").setArg(0, 1.0);
}
