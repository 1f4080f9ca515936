// RUN: %check %s --option "opencl.Wrappers=gpu_kernel(_, kernel_name) = clCreateKernel; gpu_bind(_, kernel, arg_index, arg_size, arg_value) = clSetKernelArg; gpu_upload(size, host_ptr) = clCreateBuffer(flags=36)" --option "opencl.ProgramFiles=gpu_kernel = Inputs/kernels/*.cl -DGAIN=float"
// RUN: %check %s --prefix UNDESCRIBED
// A binary library that keeps its kernels in numbered slots.

#include <stddef.h>

int gpu_kernel(int program, const char *name);
int gpu_bind(int device, int kernel, int index, size_t size, const void *value);
void *gpu_upload(size_t size, void *host);

static int gain, shift;

void start(void) {
  gain = gpu_kernel(0, "gain");
  shift = gpu_kernel(1, "shift");
}

int wrongType(int by) {
  return gpu_bind(0, gain, 0, sizeof by, &by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float', but gets 'int' [opencl-kernel-arg]
}

int rightType(int by) { return gpu_bind(0, shift, 0, sizeof by, &by); }

void *pastTheRow(void) {
  float row[3] = {1, 2, 3};
  return gpu_upload(12 * sizeof(float), row);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 48 bytes, but 'row' has only 12 bytes [opencl-buffer-size-mismatch]
}
