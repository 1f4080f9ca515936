// RUN: %check %s
// Refused values in the C++ bindings.

#include "../Inputs/common.hpp"

void emptyVector() {
  std::vector<float> data;
  cl::Buffer buffer(context, CL_MEM_READ_WRITE, data.size() * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 0, but must be at least 1 (CL_INVALID_BUFFER_SIZE) [opencl-invalid-argument]
}

void defaultBuffer(float *data) {
  cl::Buffer buffer;
  queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof *data, data);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buffer' is null (CL_INVALID_MEM_OBJECT) [opencl-invalid-argument]
}

void assignedLater(float *data) {
  cl::Buffer buffer;
  buffer = cl::Buffer(context, CL_MEM_READ_WRITE, sizeof *data);
  queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, sizeof *data, data);
}

void flatRegion(const cl::Image2D &image, void *pixels) {
  queue.enqueueReadImage(image, CL_TRUE, {0, 0, 0}, {8, 8, 0}, 0, 0, pixels);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'region[2]' is 0, but must be at least 1 (CL_INVALID_VALUE) [opencl-invalid-argument]
}

void wrongAccess() {
  cl::Kernel k(newProgram("kernel void k(write_only image2d_t out) {}"), "k");
  cl::Image2D image(context, CL_MEM_READ_ONLY, cl::ImageFormat(CL_RGBA, CL_FLOAT), 8, 8);
  k.setArg(0, image);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'out' of kernel 'k' is 'write_only', but 'image' has CL_MEM_READ_ONLY (CL_INVALID_ARG_VALUE) [opencl-invalid-argument]
}

void zeroPattern(const cl::Buffer &buffer) {
  queue.enqueueFillBuffer(buffer, 0, 0, sizeof(int));
}

void typeOfImage(std::vector<cl::ImageFormat> &formats) {
  context.getSupportedImageFormats(CL_MEM_READ_WRITE, CL_MEM_OBJECT_IMAGE2D, &formats);
}
