// RUN: %check %s --option opencl.Device=max-work-group-size=256
// A device's limit in the C++ bindings.

#include "../Inputs/common.hpp"

void largeGroup(const cl::Kernel &k) {
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(4096), cl::NDRange(512));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the work-group has 512 work-items, but the device allows 256 (CL_INVALID_WORK_GROUP_SIZE) [opencl-device-limit]
}

void clampedGroup(const cl::Kernel &k) {
  size_t local = std::min<size_t>(512, device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>());
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(4096), cl::NDRange(local));
}
