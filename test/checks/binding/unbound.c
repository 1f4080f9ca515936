// RUN: %check %s
// Nothing is claimed about a kernel whose signature is not certain. Each one
// gets a double where a guess would expect a float. The name alone does not
// tell either, since this file defines it with several signatures.

#include "../Inputs/common.h"

void unknownSource(const char *source, double by) {
  cl_kernel k = newKernel(source, "gain");
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

void unknownName(const char *name, double by) {
  cl_kernel k = newKernel("kernel void gain(float by) {}\nkernel void wide(double by) {}", name);
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

void computedFileName(const char *path, double by) {
  cl_kernel k = newKernel(readFile(path), "gain");
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

void missingFile(double by) {
  cl_kernel k = newKernel(readFile("Inputs/absent.cl"), "gain");
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

void missingInclude(double by) {
  cl_kernel k = newKernel("#include \"absent.h\"\nkernel void gain(real by) {}", "gain");
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

static const char *const Switched =
    "#ifdef WIDE\nkernel void gain(double by) {}\n#else\nkernel void gain(float by) {}\n#endif\n";

void unknownOptions(const char *options, double by) {
  cl_kernel k = newKernelWith(Switched, "gain", options);
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

void optionsThatAgreeWithTheHost(int wide, double by) {
  float narrow = (float)by;
  cl_kernel k = newKernelWith(Switched, "gain", wide ? "-DWIDE" : "");
  if (wide)
    SET_ARG(k, 0, by);
  else
    SET_ARG(k, 0, narrow);
  clReleaseKernel(k);
}

void unknownMacroValue(const char *type, double by) {
  char options[64];
  snprintf(options, sizeof options, "-DREAL=%s", type);
  cl_kernel k = newKernelWith("kernel void gain(REAL by) {}", "gain", options);
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

#define REAL_IF(macro) \
  "#ifdef " macro "\ntypedef double real;\n#else\ntypedef float real;\n#endif\nkernel void gain(real by) {}"

void deviceMacro(double wide, float narrow) {
  cl_kernel k = newKernel(REAL_IF("cl_khr_fp64"), "gain");
  SET_ARG(k, 0, wide);
  SET_ARG(k, 0, narrow);
  clReleaseKernel(k);
}

void vendorMacro(double by) {
  cl_kernel k = newKernel(REAL_IF("__NV_CL_C_VERSION"), "gain");
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

void patch(char *source);
void editedOutOfSight(double by) {
  char source[64] = "kernel void gain(float by) {}";
  patch(source);
  cl_kernel k = newKernel(source, "gain");
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
}

void fromBinary(const unsigned char *binary, size_t size, double by) {
  cl_int err;
  cl_program program = clCreateProgramWithBinary(context, 1, &device, &size, &binary, NULL, &err);
  TRY(err);
  TRY(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  cl_kernel k = clCreateKernel(program, "gain", &err);
  TRY(err);
  SET_ARG(k, 0, by);
  clReleaseKernel(k);
  clReleaseProgram(program);
}
