#define CL_HPP_ENABLE_EXCEPTIONS
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <vector>

void upload(cl::Context &context, cl::CommandQueue &queue, size_t count) {
  std::vector<float> data(count);
  cl::Buffer buffer(context, CL_MEM_READ_ONLY, count * sizeof(float));
  queue.enqueueWriteBuffer(buffer, CL_TRUE, 0, data.size(), data.data());
}
