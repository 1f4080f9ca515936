// RUN: %check %s
// With a flag that only a vendor defines, 'host_ptr' may point to a descriptor.

#include "../Inputs/common.h"

#define VENDOR_POINTER (1u << 31)

struct Bank {
  unsigned number;
  void *memory;
};

cl_mem vendorFlagTakesThePointer(cl_int *err) {
  static struct Bank bank = {1, NULL};
  return clCreateBuffer(context, CL_MEM_READ_WRITE | VENDOR_POINTER, 4096, &bank, err);
}

cl_mem noFlagTakesThePointer(cl_int *err) {
  static struct Bank bank = {1, NULL};
  return clCreateBuffer(context, CL_MEM_READ_WRITE, sizeof bank, &bank, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host_ptr' is given, but the flags have neither CL_MEM_COPY_HOST_PTR nor CL_MEM_USE_HOST_PTR [opencl-mem-flags]
}

cl_mem pointerDescribesTheMemory(cl_int *err) {
  static struct Bank bank = {1, NULL};
  return clCreateBuffer(context, CL_MEM_USE_HOST_PTR | VENDOR_POINTER, 4096, &bank, err);
}

cl_mem pointerIsTheMemory(cl_int *err) {
  static struct Bank bank = {1, NULL};
  return clCreateBuffer(context, CL_MEM_USE_HOST_PTR, 4096, &bank, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 4096 bytes, but 'bank' has only 16 bytes [opencl-buffer-size-mismatch]
}

cl_mem standardFlagsStillContradict(cl_int *err) {
  return clCreateBuffer(context, CL_MEM_READ_ONLY | CL_MEM_WRITE_ONLY | VENDOR_POINTER, 4096, NULL, err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: CL_MEM_WRITE_ONLY and CL_MEM_READ_ONLY exclude each other [opencl-mem-flags]
}
