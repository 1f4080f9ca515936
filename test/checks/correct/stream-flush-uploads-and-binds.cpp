// RUN: %check %s -- -std=c++20

// Flushing the stream calls the stream buffer's sync(), which uploads the text into a buffer
// of its size and sets the argument.
#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#include <CL/opencl.hpp>
#include <ostream>
#include <sstream>
#include <string>

static const char *source = "kernel void upper(global char *text) { text[get_global_id(0)] &= ~32; }";

struct DeviceText : std::stringbuf {
  int sync() override {
    std::string text = str();
    buffer = cl::Buffer(context, CL_MEM_COPY_HOST_PTR, text.size(), text.data());
    kernel.setArg(0, buffer);
    return 0;
  }
  cl::Context context;
  cl::Kernel kernel;
  cl::Buffer buffer;
};

int main() {
  cl::Context context(CL_DEVICE_TYPE_DEFAULT);
  cl::CommandQueue queue(context);
  cl::Program program(context, source, true);
  DeviceText device;
  std::ostream out(&device);
  out.exceptions(std::ios::badbit);
  device.context = context;
  device.kernel = cl::Kernel(program, "upper");
  device.buffer = cl::Buffer(context, CL_MEM_READ_WRITE, 1);
  out << "hello" << "device" << std::flush;
  std::string result(11, ' ');
  queue.enqueueNDRangeKernel(device.kernel, cl::NullRange, cl::NDRange(result.size()));
  queue.enqueueReadBuffer(device.buffer, CL_TRUE, 0, result.size(), result.data());
  return result == "HELLODEVICE" ? 0 : 1;
}
