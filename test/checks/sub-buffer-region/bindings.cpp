// RUN: %check %s
// Sub-buffer regions in the C++ bindings.

#include "../Inputs/common.hpp"

cl::Buffer misaligned(cl::Buffer &parent) {
  cl_buffer_region region{10 * sizeof(float), 64};
  return parent.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'origin' is '10 * sizeof(float)' (40), which is no multiple of the base alignment of 128 bytes [opencl-sub-buffer-region]
}

cl::Buffer pastParent() {
  cl::Buffer parent(context, CL_MEM_READ_WRITE, 256);
  cl_buffer_region region{256, 64};
  return parent.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the region ends at byte 320, but 'parent' has 256 bytes [opencl-sub-buffer-region]
}

std::vector<cl::Buffer> rows(size_t count) {
  cl::Buffer parent(context, CL_MEM_READ_WRITE, count * 32 * sizeof(float));
  std::vector<cl::Buffer> parts;
  for (size_t i = 0; i < count; ++i) {
    cl_buffer_region region{i * 32 * sizeof(float), 32 * sizeof(float)};
    parts.push_back(parent.createSubBuffer(0, CL_BUFFER_CREATE_TYPE_REGION, &region));
  }
  return parts;
}
