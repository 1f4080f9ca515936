// RUN: %check %s
// Each way for source text to reach a program. Every kernel takes a float and
// gets a double, so a finding shows that it was bound.

#include "../Inputs/common.h"

#include "Inputs/gain_hex.h"

static cl_kernel fromPieces(cl_uint count, const char **pieces, const size_t *lengths) {
  cl_int err;
  cl_program program = clCreateProgramWithSource(context, count, pieces, lengths, &err);
  TRY(err);
  TRY(clBuildProgram(program, 1, &device, "", NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "gain", &err);
  TRY(err);
  clReleaseProgram(program);
  return kernel;
}

void literal(double by) {
  cl_kernel k = newKernel("kernel void gain(float by) {}", "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void sameNameInAnotherProgram(double by) {
  cl_kernel k = newKernel("kernel void gain(double by) {}", "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  clReleaseKernel(k);
}

void characterArray(double by) {
  static const char source[] = "kernel void " "gain(float by) {}";
  cl_kernel k = newKernel(source, "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void arrayOfStrings(double by) {
  const char *pieces[] = {"typedef float real;\n", "kernel void gain(", "real by) {}\n"};
  cl_kernel k = fromPieces(sizeof pieces / sizeof *pieces, pieces, NULL);
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'real' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void lengthCutsTheText(double by) {
  const char *text = "kernel void gain(float by) {} and no more";
  size_t length = 29;
  cl_kernel k = fromPieces(1, &text, &length);
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void concatenated(double by) {
  char source[128];
  strcpy(source, "typedef float real;\n");
  strcat(source, "kernel void gain(real by) {}");
  cl_kernel k = newKernel(source, "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'real' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

#define STRINGIFY(...) #__VA_ARGS__
void stringified(double by) {
  cl_kernel k = newKernel(STRINGIFY(kernel void gain(float by) {}), "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void included(double by) {
  const char *source =
#include "Inputs/gain.inc"
      ;
  cl_kernel k = newKernel(source, "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void hexArray(double by) {
  const char *text = (const char *)gain_cl;
  size_t length = gain_cl_len;
  cl_kernel k = fromPieces(1, &text, &length);
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void fileReadByHelper(double by) {
  cl_kernel k = newKernel(readFile("Inputs/gain.cl"), "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void pathPutTogether(double by) {
  char path[64];
  snprintf(path, sizeof path, "%s/%s.cl", "Inputs", "gain");
  cl_kernel k = newKernel(readFile(path), "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void defineOption(double by) {
  cl_kernel k = newKernelWith("kernel void gain(REAL by) {}", "gain", "-w -D REAL=float");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void includeOption(double by) {
  cl_kernel k = newKernelWith("#include \"real.h\"\nkernel void gain(real by) {}", "gain", "-IInputs/include");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'real' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void standardOption(double by) {
  const char *source = "#if __OPENCL_C_VERSION__ >= 200\nkernel void gain(float by) {}\n"
                       "#else\nkernel void gain(double by) {}\n#endif\n";
  cl_kernel k = newKernelWith(source, "gain", "-cl-std=CL2.0");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

// The unknown number cannot change the signature.
void optionsPutTogether(double by, int tile) {
  char options[64];
  snprintf(options, sizeof options, "-DREAL=%s -DTILE=%d", "float", tile);
  cl_kernel k = newKernelWith("kernel void gain(REAL by) { int t = TILE; }", "gain", options);
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void deviceMacroThatChangesNothing(double by) {
  cl_kernel k = newKernel("#ifdef cl_khr_fp16\n#define WIDTH 8\n#endif\nkernel void gain(float by) {}", "gain");
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
}

void kernelsInProgram(double by) {
  const char *source = "kernel void gain(float by) {}";
  cl_int err;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
  TRY(err);
  TRY(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  cl_kernel k;
  TRY(clCreateKernelsInProgram(program, 1, &k, NULL));
  TRY(clSetKernelArg(k, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  clReleaseKernel(k);
  clReleaseProgram(program);
}

static cl_kernel sharedKernel;
void setUp(void) { sharedKernel = newKernel("kernel void gain(float by) {}", "gain"); }

void globalWithOneStore(double by) {
  TRY(clSetKernelArg(sharedKernel, 0, sizeof by, &by));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}
