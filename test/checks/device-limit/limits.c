// RUN: %check %s --option 'opencl.Device=max-work-group-size=256;local-mem-size=32768;max-constant-buffer-size=65536'
// RUN: %check %s --prefix ANY-DEVICE
// Launches against the limits of a named device. Without one, nothing is known.

#include "../Inputs/common.h"

void largeGroup(cl_kernel k) {
  size_t global[2] = {1024, 1024}, local[2] = {32, 32};
  TRY(clEnqueueNDRangeKernel(queue, k, 2, NULL, global, local, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the work-group has 1024 work-items, but the device allows 256 (CL_INVALID_WORK_GROUP_SIZE) [opencl-device-limit]
}

void clampedGroup(cl_kernel k) {
  size_t global = 4096, local = 1024, most;
  TRY(clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof most, &most, NULL));
  if (local > most)
    local = most;
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &global, &local, 0, NULL, NULL));
}

void localMemory(void) {
  cl_kernel k = newKernel("kernel void k(local float *more) { local float own[4096]; own[0] = more[0]; }", "k");
  TRY(clSetKernelArg(k, 0, 5000 * sizeof(float), NULL));
  TRY(clEnqueueTask(queue, k, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: kernel 'k' needs 36384 bytes of local memory, but the device has 32768 (CL_OUT_OF_RESOURCES) [opencl-device-limit]
  clReleaseKernel(k);
}

void constantBuffer(void) {
  cl_kernel k = newKernel("kernel void k(constant float *table) {}", "k");
  cl_mem table = newBuffer(32768 * sizeof(float));
  SET_ARG(k, 0, table);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'table' of kernel 'k' is constant memory and gets 131072 bytes, but the device allows 65536 (CL_OUT_OF_RESOURCES) [opencl-device-limit]
  TRY(clEnqueueTask(queue, k, 0, NULL, NULL));
  clReleaseMemObject(table);
  clReleaseKernel(k);
}
