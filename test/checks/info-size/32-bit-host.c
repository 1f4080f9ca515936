// RUN: %check %s -- --target=i686-linux-gnu -ffreestanding -mno-sse -mno-mmx
// On a 32-bit host, size_t and handles have four bytes.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

cl_int sizeIntoASize(cl_device_id device, size_t *limit) {
  return clGetDeviceInfo(device, CL_DEVICE_MAX_WORK_GROUP_SIZE, sizeof *limit, limit, NULL);
}

cl_int longIntoASize(cl_device_id device, size_t *bytes) {
  return clGetDeviceInfo(device, CL_DEVICE_GLOBAL_MEM_SIZE, sizeof *bytes, bytes, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'CL_DEVICE_GLOBAL_MEM_SIZE' yields 'cl_ulong' of 8 bytes, but 'param_value_size' leaves room for only 4 bytes [opencl-info-size]
}

cl_int handle(cl_command_queue queue, cl_context *context) {
  return clGetCommandQueueInfo(queue, CL_QUEUE_CONTEXT, sizeof *context, context, NULL);
}

cl_int argument(cl_kernel kernel, cl_mem input) {
  return clSetKernelArg(kernel, 0, sizeof input, &input);
}

cl_int rangeOfTwo(cl_command_queue queue, cl_kernel kernel) {
  size_t global[2] = {64, 64};
  return clEnqueueNDRangeKernel(queue, kernel, 2, NULL, global, NULL, 0, NULL, NULL);
}

cl_int rangeOfTwoAsThree(cl_command_queue queue, cl_kernel kernel) {
  size_t global[2] = {64, 64};
  return clEnqueueNDRangeKernel(queue, kernel, 3, NULL, global, NULL, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the launch has 3 dimensions, but 'global_work_size' has 2 numbers [opencl-ndrange]
}
