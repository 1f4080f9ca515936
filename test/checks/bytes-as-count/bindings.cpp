// RUN: %check %s
// Bytes as counts in the C++ bindings.

#include "../Inputs/common.hpp"

class Ramp {
public:
  explicit Ramp(size_t n)
      : size(n * sizeof(cl_int)), buf(context, CL_MEM_READ_WRITE, size),
        kernel(newProgram("kernel void k(global int *p) { p[get_global_id(0)] = 1; }"), "k") {}
  void runBytes() {
    kernel.setArg(0, buf);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(size));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'global[0]' counts work-items, but 'n * sizeof(cl_int)' is a size in bytes [opencl-bytes-as-count]
  }
  void runItems() {
    kernel.setArg(0, buf);
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(size / sizeof(cl_int)));
  }

private:
  size_t size;
  cl::Buffer buf;
  cl::Kernel kernel;
};

void useRamp(size_t n) {
  Ramp ramp(n);
  ramp.runItems();
  ramp.runBytes();
}

void imageRegion(size_t width, size_t height) {
  std::vector<float> host(width * height);
  cl::Image2D image(context, CL_MEM_READ_WRITE, cl::ImageFormat(CL_R, CL_FLOAT), width, height);
  queue.enqueueWriteImage(image, CL_TRUE, {0, 0, 0}, {width, height, 1}, 0, 0, host.data());
  queue.enqueueReadImage(image, CL_TRUE, {0, 0, 0}, {width * sizeof(float), height, 1}, 0, 0, host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region[0]' counts pixels, but 'width * sizeof(float)' is a size in bytes [opencl-bytes-as-count]
}
