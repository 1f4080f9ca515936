// Set-up for the tests of the C++ bindings, with exceptions on.

#ifndef OPENCL_TIDY_TEST_CHECKS_INPUTS_COMMON_HPP
#define OPENCL_TIDY_TEST_CHECKS_INPUTS_COMMON_HPP

#define CL_HPP_TARGET_OPENCL_VERSION 200
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>
#include <algorithm>
#include <array>
#include <memory>
#include <string>
#include <vector>

extern cl::Context context;
extern cl::Device device;
extern cl::CommandQueue queue;

inline cl::Program newProgram(const std::string &source,
                              const std::string &options = "") {
  cl::Program program(context, source);
  program.build(options.c_str());
  return program;
}

#endif
