// RUN: %check %s
// RUN: %check %s --option opencl.KernelPath=%S/Inputs/kernels --prefix FOUND
// A file that is neither beside the source nor in the compile directory.

#include "../Inputs/common.h"

void onKernelPath(double by) {
  cl_kernel k = newKernel(readFile("elsewhere.cl"), "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // FOUND: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}
