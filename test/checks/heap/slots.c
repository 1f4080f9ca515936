// RUN: %check %s
// Kernels that lie in a table and go by their numbers.

#include "../Inputs/common.h"

static const char *const Source = "kernel void narrow(float by, int n) {} kernel void wide(double by, int n) {}";
static cl_kernel table[64];
static int used;

int addKernel(const char *name) {
  table[used] = newKernel(Source, name);
  return used++;
}

static void setArgument(int slot, cl_uint index, size_t size, const void *value) {
  TRY(clSetKernelArg(table[slot], index, size, value));
}

struct Module { int narrow, wide; };

void moduleInit(struct Module *m) {
  m->narrow = addKernel("narrow");
  m->wide = addKernel("wide");
}

void moduleRun(struct Module *m, double by) {
  setArgument(m->wide, 0, sizeof by, &by);
  setArgument(m->narrow, 0, sizeof by, &by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

int isPrecise(void);

// Whichever is chosen, its second parameter is an int.
void moduleChoose(struct Module *m, float by, double wide, long n) {
  int slot = isPrecise() ? m->wide : m->narrow;
  if (isPrecise())
    setArgument(slot, 0, sizeof wide, &wide);
  else
    setArgument(slot, 0, sizeof by, &by);
  setArgument(slot, 1, sizeof n, &n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'n' of kernel 'wide' is 'int' of 4 bytes, but gets 'long' of 8 [opencl-kernel-arg]
}
