// RUN: %check %s
// Containers and images in the C++ bindings.

#include "../Inputs/common.hpp"

static const char *source = R"(
  kernel void scale(global float *p) { p[get_global_id(0)] *= 2; }
  kernel void paint(write_only image2d_t to) { write_imagef(to, (int2)(0, 0), (float4)(1)); })";

static void run(const char *name, const cl::Memory &memory) {
  cl::Kernel k(newProgram(source), name);
  k.setArg(0, memory);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(1));
}

void doubles(std::vector<double> &data) {
  run("scale", cl::Buffer(context, data.begin(), data.end(), false));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'data.begin()' holds 'double', but kernel 'scale' computes with it as 'float' [opencl-element-type]
}

void floats(std::vector<float> &data) {
  run("scale", cl::Buffer(context, data.begin(), data.end(), false));
}

void integerChannels() {
  run("paint", cl::Image2D(context, CL_MEM_WRITE_ONLY, cl::ImageFormat(CL_RGBA, CL_UNSIGNED_INT8), 8, 8));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the image has channels of CL_UNSIGNED_INT8, but kernel 'paint' uses 'write_imagef' on it [opencl-element-type]
}

void normalisedChannels() {
  run("paint", cl::Image2D(context, CL_MEM_WRITE_ONLY, cl::ImageFormat(CL_RGBA, CL_UNORM_INT8), 8, 8));
}
