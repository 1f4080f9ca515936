// RUN: %check %s
// Source, options and strings that no device can build, and some that one can.

#include "../Inputs/common.h"

#define BUILD(count, strings, lengths, options)                                \
  cl_int err;                                                                  \
  cl_program program = clCreateProgramWithSource(context, count, strings, lengths, &err); \
  TRY(err);                                                                    \
  TRY(clBuildProgram(program, 0, NULL, options, NULL, NULL));                  \
  clReleaseProgram(program)

static const char *sound = "kernel void k(global int *p) { p[0] = 1; }";

void undeclaredName(void) {
  const char *source = "kernel void k(global int *p) {\n"
                       "  p[index] = 1;\n"
                       // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: no device can compile this source: use of undeclared identifier 'index' (CL_BUILD_PROGRAM_FAILURE) [opencl-program-source]
                       "}\n";
  BUILD(1, &source, NULL, "");
}

void misspeltBuiltIn(void) {
  const char *source = "kernel void k(global int *p) { p[get_globl_id(0)] = 1; }";
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: no device can compile this source: use of undeclared identifier 'get_globl_id' (CL_BUILD_PROGRAM_FAILURE) [opencl-program-source]
  BUILD(1, &source, NULL, NULL);
}

void nameFromOptions(const char *options) {
  const char *source = "kernel void k(global int *p) { p[INDEX] = 1; }";
  BUILD(1, &source, NULL, options);
}

void vendorsBuiltIn(void) {
  const char *source = "kernel void k(global uint *p) { p[0] = amd_bitalign(p[0], p[1], 3); }";
  BUILD(1, &source, NULL, "");
}

void vendorsBranch(void) {
  const char *source = "#ifdef cl_nv_pragma_unroll\n#define WIDTH 32\n#endif\n"
                       "kernel void k(global int *p) { p[0] = WIDTH; }";
  BUILD(1, &source, NULL, "");
}

void misspeltOption(void) {
  BUILD(1, &sound, NULL, "-cl-fast-relaxed-maths");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the build option '-cl-fast-relaxed-maths' is a misspelling of '-cl-fast-relaxed-math' (CL_INVALID_BUILD_OPTIONS) [opencl-program-source]
}

void optionWithoutDash(void) {
  BUILD(1, &sound, NULL, "-D A=1 B=2");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the build option 'B=2' does not start with '-' (CL_INVALID_BUILD_OPTIONS) [opencl-program-source]
}

void vendorsOptions(void) {
  BUILD(1, &sound, NULL, "-cl-nv-verbose -O3 -cl-std=CL1.2 -I some folder");
}

void sizeOfPointer(void) {
  size_t length = sizeof(sound);
  BUILD(1, &sound, &length, "");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the length of the source is 'sizeof(char *)' (8), which is not the size of its text (CL_BUILD_PROGRAM_FAILURE) [opencl-program-source]
}

void countIsLength(void) {
  BUILD(42, &sound, NULL, "");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'count' is 42, but 'strings' holds only 1 [opencl-program-source]
}

void freedText(void) {
  char *text = malloc(100);
  if (!text)
    return;
  strcpy(text, sound);
  free(text);
  BUILD(1, (const char **)&text, NULL, "");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the text in 'text' is read after its life has ended [opencl-program-source]
}

void noTerminator(FILE *file, size_t size) {
  char *text = malloc(size);
  if (!text || fread(text, 1, size, file) != size)
    exit(1);
  BUILD(1, (const char **)&text, NULL, "");
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the source in 'text' has no terminator, and no length is given [opencl-program-source]
  free(text);
}

void lengthInPlaceOfTerminator(FILE *file, size_t size) {
  char *text = malloc(size);
  if (!text || fread(text, 1, size, file) != size)
    exit(1);
  BUILD(1, (const char **)&text, &size, "");
  free(text);
}

void zeroedBeforeTheRead(FILE *file, size_t size) {
  char *text = calloc(size + 1, 1);
  if (!text || fread(text, 1, size, file) != size)
    exit(1);
  BUILD(1, (const char **)&text, NULL, "");
  free(text);
}

void readAsksForOneMore(FILE *file) {
  size_t room = ftell(file) + 1;
  char *text = calloc(room, 1);
  if (!text || !fread(text, 1, room, file))
    exit(1);
  BUILD(1, (const char **)&text, NULL, "");
  free(text);
}

void patchedThroughSearch(void) {
  char text[] = "kernel void k(global int *a) { a[0] = a[1] @ a[2]; }";
  *strchr(text, '@') = '+';
  const char *source = text;
  BUILD(1, &source, NULL, "");
}

void patchedByIndex(void) {
  char options[] = "-DN=?";
  options[4] = '4';
  const char *source = "kernel void k(global int *a) { a[0] = N; }";
  BUILD(1, &source, NULL, options);
}

void endsAtTerminator(void) {
  const char *source = "kernel void k(void) {}\0trailer";
  BUILD(1, &source, NULL, "");
}
