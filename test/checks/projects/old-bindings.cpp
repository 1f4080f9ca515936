// RUN: %check %s
// The shape of the old cl.hpp: values are passed as they are, and a source is
// a pair of a pointer and a length.

#include "../Inputs/common.h"
#include <fstream>
#include <sstream>
#include <vector>

namespace cl {
class Error {};
namespace detail {
template <class T> class Wrapper {
  T object_;

public:
  Wrapper();
  Wrapper(const Wrapper &);
  ~Wrapper();
};
} // namespace detail
class Context : public detail::Wrapper<cl_context> {};
class Buffer : public detail::Wrapper<cl_mem> {
public:
  Buffer(const Context &context, cl_mem_flags flags, size_t size, void *host_ptr = 0, cl_int *err = 0);
};
class Program : public detail::Wrapper<cl_program> {
public:
  typedef std::vector<std::pair<const char *, size_t>> Sources;
  Program(const Context &context, const Sources &sources, cl_int *err = 0);
  cl_int build(const char *options = 0);
};
class Kernel : public detail::Wrapper<cl_kernel> {
public:
  Kernel(const Program &program, const char *name, cl_int *err = 0);
  template <class T> cl_int setArg(cl_uint index, T value);
};
} // namespace cl

void byValue(cl::Context &context) {
  const char *text = "kernel void gain(global float *p, int by) {}";
  cl::Program::Sources sources(1, std::make_pair(text, 0));
  cl::Program program(context, sources);
  program.build();
  cl::Kernel kernel(program, "gain");
  kernel.setArg(0, cl::Buffer(context, CL_MEM_READ_WRITE, 4096));
  kernel.setArg(1, 1.0f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'int', but gets 'float' [opencl-kernel-arg]
}

void fromStream(cl::Context &context) {
  std::ifstream file("Inputs/kernels/shift.cl");
  if (!file.is_open())
    return;
  std::ostringstream stream;
  stream << file.rdbuf();
  std::string text = stream.str();
  cl::Program::Sources sources(1, std::make_pair(text.c_str(), text.size() + 1));
  cl::Program program(context, sources);
  program.build();
  cl::Kernel(program, "shift").setArg(0, 1.0);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'shift' is 'int' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}
