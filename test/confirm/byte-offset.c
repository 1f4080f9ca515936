// RUN: %confirm %s -- | FileCheck %s

// The replay can say no.
// RUN: %witnesses %s -- | %with-the-fix | opencl-verify --device=portable - \
// RUN:   | FileCheck %s --check-prefix=CORRECTED

// RUN: mkdir -p %t && %exits 1 env OCL_ICD_VENDORS=%t opencl-tidy --no-cache --verify %s -- \
// RUN:   | FileCheck %s --check-prefix=NO-DEVICE

#include "Inputs/program.h"

int main(int argc, char **argv) {
  int bins = argc > 1 ? atoi(argv[1]) : 3;
  cl_int *totals = calloc(bins + 1, sizeof(cl_int));
  for (int i = 1; i <= bins; i++)
    totals[i] = 31;
  cl_mem prefix = newBuffer(CL_MEM_COPY_HOST_PTR, (bins + 1) * sizeof(int), totals);
  cl_mem shifted = newBuffer(CL_MEM_READ_WRITE, (bins + 1) * sizeof(int), NULL);
  TRY(clEnqueueCopyBuffer(queue, prefix, shifted, 1, 0, bins * sizeof(int), 0, NULL, NULL));
}
// CHECK: [opencl-byte-offset]
// CHECK: confirmed on {{.*}}: element 0 reads 520093696; with the fix, 31
// CHECK-NEXT: all numbers come from the program

// CORRECTED: tolerated on {{.*}}: the flagged calls behave like the fixed ones

// NO-DEVICE: [opencl-byte-offset]
// NO-DEVICE: inconclusive: {{.*}}no OpenCL
