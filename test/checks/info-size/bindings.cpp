// RUN: %check %s
// Query destinations in the C++ bindings.

#include "../Inputs/common.hpp"

size_t uintIntoUninitialisedSizeT() {
  size_t units;
  device.getInfo(CL_DEVICE_MAX_COMPUTE_UNITS, &units);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_MAX_COMPUTE_UNITS' yields 'cl_uint' of 4 bytes, so the other 4 bytes of 'units' keep their old contents [opencl-info-size]
  return units;
}

int sizeTIntoInt(const cl::Kernel &k) {
  int items;
  k.getWorkGroupInfo(device, CL_KERNEL_WORK_GROUP_SIZE, &items);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_KERNEL_WORK_GROUP_SIZE' yields 'size_t' of 8 bytes, but 'param' leaves room for only 4 bytes [opencl-info-size]
  return items;
}

size_t typedResultConverts() { return device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(); }

size_t containers() {
  std::string name;
  std::vector<size_t> items;
  device.getInfo(CL_DEVICE_NAME, &name);
  device.getInfo(CL_DEVICE_MAX_WORK_ITEM_SIZES, &items);
  return name.size() + items[0];
}

template <typename T> T ask(cl_device_info name) {
  T value;
  device.getInfo(name, &value);
  return value;
}

cl_ulong throughTemplate() {
  return ask<cl_uint>(CL_DEVICE_ADDRESS_BITS) + ask<cl_ulong>(CL_DEVICE_GLOBAL_MEM_SIZE);
}
