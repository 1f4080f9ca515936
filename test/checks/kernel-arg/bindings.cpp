// RUN: %check %s
// Kernel arguments in the C++ bindings.

#include "../Inputs/common.hpp"

static const char *const Source = R"(
kernel void scale(global float *data, float by) { data[get_global_id(0)] *= by; }
kernel void stage(local int *tile, int n) { tile[0] = n; }
)";

void doubleLiteral() {
  cl::Kernel k(newProgram(Source), "scale");
  k.setArg(1, 0.5);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'scale' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

void intLiteral() {
  cl::Kernel k(newProgram(Source), "scale");
  k.setArg(1, 2);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'scale' is 'float', but gets 'int' [opencl-kernel-arg]
}

void converted(double by) {
  cl::Kernel k(newProgram(Source), "scale");
  k.setArg(1, 0.5f);
  k.setArg<float>(1, by);
}

void containerSize(const std::vector<int> &host) {
  cl::Kernel k(newProgram(Source), "stage");
  k.setArg(1, host.size());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'n' of kernel 'stage' is 'int' of 4 bytes, but gets 'size_t' of 8 [opencl-kernel-arg]
}

void sizeAndAddress(int n) {
  cl::Kernel k(newProgram(Source), "stage");
  k.setArg(0, cl::Local(64 * sizeof(int)));
  k.setArg(1, sizeof(int), &n);
}

void bufferForLocal(const cl::Buffer &buf) {
  cl::Kernel k(newProgram(Source), "stage");
  k.setArg(0, buf);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'tile' of kernel 'stage' is local memory and takes only a size, but gets a value [opencl-kernel-arg]
}

void localForBuffer() {
  cl::Kernel k(newProgram(Source), "scale");
  k.setArg(0, cl::Local(64 * sizeof(float)));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'data' of kernel 'scale' takes the 8 bytes of a handle, but gets 256 [opencl-kernel-arg]
}

void bareHandle(const cl::Buffer &buf) {
  cl::Kernel k(newProgram(Source), "scale");
  k.setArg(0, sizeof(cl_mem), buf());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'data' of kernel 'scale' takes a buffer, but gets the handle itself instead of its address [opencl-kernel-arg]
}

void addressOfHandle(cl::Buffer &buf) {
  cl::Kernel k(newProgram(Source), "scale");
  k.setArg(0, sizeof(cl_mem), &buf());
  k.setArg(0, sizeof(cl_mem), &buf);
}

void notSet(const cl::Buffer &buf, size_t n) {
  cl::Kernel k(newProgram(Source), "scale");
  k.setArg(0, buf);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'scale' is launched before its argument 1, 'by', is set [opencl-kernel-arg]
}

void copiesShareArguments(const cl::Buffer &buf, size_t n) {
  cl::Kernel k(newProgram(Source), "scale");
  cl::Kernel copy = k;
  k.setArg(0, buf);
  copy.setArg(1, 1.0f);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(n));
}

void misspelledName() {
  cl::Kernel k(newProgram(Source), "Scale");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the program has no kernel named 'Scale'; did you mean 'scale'? [opencl-kernel-arg]
}

void functorWithTooFewArguments(const cl::Buffer &buf, size_t n) {
  cl::KernelFunctor<cl::Buffer> scale(newProgram(Source), "scale");
  scale(cl::EnqueueArgs(queue, cl::NDRange(n)), buf);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'scale' is launched before its argument 1, 'by', is set [opencl-kernel-arg]
}

void functorConverts(const cl::Buffer &buf, size_t n) {
  cl::KernelFunctor<cl::Buffer, float> scale(newProgram(Source), "scale");
  scale(cl::EnqueueArgs(queue, cl::NDRange(n)), buf, 0.5);
}

template <typename... Args> void setAll(cl::Kernel &k, const Args &...args) {
  cl_uint next = 0;
  (k.setArg(next++, args), ...);
}

void variadic(const cl::Buffer &buf, size_t n) {
  cl::Kernel k(newProgram(Source), "scale");
  setAll(k, buf, 1.0f);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(n));
}

void variadicWithTooFew(const cl::Buffer &buf, size_t n) {
  cl::Kernel k(newProgram(Source), "scale");
  setAll(k, buf);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(n));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'scale' is launched before its argument 1, 'by', is set [opencl-kernel-arg]
}

// A caller that is out of sight may call setGain() before run().
class Scaler {
public:
  Scaler() : kernel(newProgram(Source), "scale") {}
  void setGain(float by);
  void run(const cl::Buffer &buf, size_t n);

private:
  cl::Kernel kernel;
};

void Scaler::setGain(float by) { kernel.setArg(1, by); }

void Scaler::run(const cl::Buffer &buf, size_t n) {
  kernel.setArg(0, buf);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(n));
}
