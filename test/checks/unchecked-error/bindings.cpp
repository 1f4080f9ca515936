// RUN: %check %s
// RUN: %check %s --prefix THROWS -- -DCL_HPP_ENABLE_EXCEPTIONS
// With exceptions on, the bindings lose no status; the C API still does.

#define CL_HPP_TARGET_OPENCL_VERSION 200
#include <CL/opencl.hpp>

void dropped(cl::Kernel &k) {
  k.setArg(0, 1.0f);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'cl::Kernel::setArg' is discarded [opencl-unchecked-error]
}

void buildDropped(cl::Program &program) {
  program.build("-w");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'cl::Program::build' is discarded [opencl-unchecked-error]
}

cl_int overwritten(cl::CommandQueue &queue, cl::Kernel &k) {
  cl_int err = k.setArg(0, 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'cl::Kernel::setArg' in 'err' is overwritten before it is read [opencl-unchecked-error]
  err = queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64));
  return err;
}

cl_int accumulated(cl::CommandQueue &queue, cl::Kernel &k) {
  cl_int err = k.setArg(0, 1);
  err |= queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64));
  return err;
}

cl_int constructorWithoutErr(cl::Program &program) {
  cl::Kernel k(program, "step");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'cl::Kernel' is not taken, and its result is not tested [opencl-unchecked-error]
  return k.setArg(0, 1);
}

cl_int constructorErrUnread(cl::Context &context, cl::Kernel &k) {
  cl_int err;
  cl::Buffer buf(context, CL_MEM_READ_WRITE, 64, nullptr, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'cl::Buffer' in 'err' is never read [opencl-unchecked-error]
  return k.setArg(0, buf);
}

cl_int constructorErrTested(cl::Context &context, cl::Kernel &k) {
  cl_int err;
  cl::Buffer buf(context, CL_MEM_READ_WRITE, 64, nullptr, &err);
  return err != CL_SUCCESS ? err : k.setArg(0, buf);
}

cl_int handleTested(cl::Context &context, cl::Kernel &k) {
  cl::Buffer buf(context, CL_MEM_READ_WRITE, 64);
  if (buf() == nullptr)
    return CL_OUT_OF_RESOURCES;
  return k.setArg(0, buf);
}

void constructorsThatCallNothing(const cl::Buffer &other) {
  cl::Buffer empty;
  cl::Buffer copy(other);
  cl::NDRange range(64);
}

void discardedOnPurpose(cl::CommandQueue &queue) {
  (void)queue.flush();
  static_cast<void>(queue.finish());
}

template <typename T> cl_int setFirst(cl::Kernel &k, const T &value) {
  return k.setArg(0, value);
}

void helperStatusDropped(cl::Kernel &k) {
  setFirst(k, 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'setFirst' is discarded [opencl-unchecked-error]
}

void readByLambda(cl::Kernel &k) {
  cl_int err;
  auto check = [&] {
    if (err != CL_SUCCESS)
      std::abort();
  };
  err = k.setArg(0, 1);
  check();
  err = k.setArg(1, 2);
  check();
}

void plainCall(cl::Kernel &k, int a) {
  clSetKernelArg(k(), 0, sizeof a, &a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' is discarded [opencl-unchecked-error]
  // THROWS: :[[@LINE-2]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' is discarded [opencl-unchecked-error]
}
