// The same mistake as in launch.c, through the C++ bindings.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>

void setFactor(const cl::Context &context, double by) {
  cl::Program program(
      context, "kernel void scale(global float4 *data, float by) { data[get_global_id(0)] *= by; }");
  program.build();
  cl::Kernel kernel(program, "scale");
  kernel.setArg(1, by);
}
