// RUN: %check %s
// Host records that are laid out differently from the kernel's.

#include "../Inputs/common.h"

static const char *const Source =
    "typedef struct { int id; float mass; float charge; } Body;\n"
    "typedef struct { float weight; float4 colour; } Light;\n"
    "typedef struct __attribute__((packed)) { uchar tag; uint key; } Entry;\n"
    "typedef struct { uchar kind; uchar flags; ushort depth; Body body; } Node;\n"
    "kernel void bodies(global Body *p) { p[get_global_id(0)].charge = 0; }\n"
    "kernel void light(Light l) { float4 lit = l.colour * l.weight; }\n"
    "kernel void entry(Entry e) {}\n"
    "kernel void node(Node n) { int kind = n.kind; }\n"
    "kernel void words(global uint *p) { p[get_global_id(0)] = 0; }\n";

typedef struct { cl_int id; cl_float mass, charge; } Body;
typedef struct { cl_int id; double mass; cl_float charge; } WideBody;
typedef struct { cl_int id; cl_float mass, charge, spin; } LongBody;

void widerField(WideBody *host, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof *host, host, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "bodies");
  TRY(clSetKernelArg(k, 0, sizeof buf, &buf));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: field 'mass' of 'WideBody' is at offset 8 on the host but 4 in the kernel [opencl-struct-layout]
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void extraFieldKnownFromUpload(const LongBody *host, size_t n) {
  cl_mem buf = newBuffer(n * sizeof(LongBody));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, n * sizeof(LongBody), host, 0, NULL, NULL));
  cl_kernel k = newKernel(Source, "bodies");
  TRY(clSetKernelArg(k, 0, sizeof buf, &buf));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'LongBody' takes 16 bytes on the host but 12 in the kernel [opencl-struct-layout]
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void sameLayout(Body *host, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof *host, host, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "bodies");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void otherNamesAndGrouping(size_t n, void *data) {
  struct Particle { cl_uint number; cl_float properties[2]; } *host = data;
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof *host, host, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "bodies");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void recordsAsWords(Body *host, size_t n) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, n * sizeof *host, host, &err);
  TRY(err);
  cl_kernel k = newKernel(Source, "words");
  SET_ARG(k, 0, buf);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  clReleaseKernel(k);
  clReleaseMemObject(buf);
}

void arrayIsLessAlignedThanVector(void) {
  struct { float weight; float colour[4]; } light = {0};
  cl_kernel k = newKernel(Source, "light");
  TRY(clSetKernelArg(k, 0, sizeof light, &light));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: field 'colour' of 'struct (unnamed)' is at offset 4 on the host but 16 in the kernel [opencl-struct-layout]
  clReleaseKernel(k);
}

void sameSizeOtherOffset(void) {
  struct { float weight; float colour[4]; float padding[3]; } light = {0};
  cl_kernel k = newKernel(Source, "light");
  TRY(clSetKernelArg(k, 0, sizeof light, &light));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: field 'colour' of 'struct (unnamed)' is at offset 4 on the host but 16 in the kernel [opencl-struct-layout]
  clReleaseKernel(k);
}

void paddedByHand(void) {
  struct { float weight; float padding[3]; float colour[4]; } light = {0};
  cl_kernel k = newKernel(Source, "light");
  TRY(clSetKernelArg(k, 0, sizeof light, &light));
  clReleaseKernel(k);
}

void hostVectorType(void) {
  struct { cl_float weight; cl_float4 colour; } light = {0};
  cl_kernel k = newKernel(Source, "light");
  TRY(clSetKernelArg(k, 0, sizeof light, &light));
  clReleaseKernel(k);
}

void packedOnOneSide(void) {
  struct { cl_uchar tag; cl_uint key; } entry = {0};
  cl_kernel k = newKernel(Source, "entry");
  TRY(clSetKernelArg(k, 0, sizeof entry, &entry));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: field 'key' of 'struct (unnamed)' is at offset 4 on the host but 1 in the kernel [opencl-struct-layout]
  clReleaseKernel(k);
}

#pragma pack(push, 1)
struct PackedEntry { cl_uchar tag; cl_uint key; };
#pragma pack(pop)

void packedOnBothSides(struct PackedEntry entry) {
  cl_kernel k = newKernel(Source, "entry");
  TRY(clSetKernelArg(k, 0, sizeof entry, &entry));
  clReleaseKernel(k);
}

void fieldsInAnotherOrder(void) {
  struct { cl_ushort depth; cl_uchar kind, flags; Body body; } node = {0};
  cl_kernel k = newKernel(Source, "node");
  TRY(clSetKernelArg(k, 0, sizeof node, &node));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: field 'kind' of 'struct (unnamed)' is at offset 2 on the host but 0 in the kernel [opencl-struct-layout]
  clReleaseKernel(k);
}

void nestedRecordDiffers(void) {
  struct { cl_uchar kind, flags; cl_ushort depth; LongBody body; } node = {0};
  cl_kernel k = newKernel(Source, "node");
  TRY(clSetKernelArg(k, 0, sizeof node, &node));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'struct (unnamed)' takes 20 bytes on the host but 16 in the kernel [opencl-struct-layout]
  clReleaseKernel(k);
}

void nestedRecordAgrees(void) {
  struct { cl_uchar kind, flags; cl_ushort depth; Body body; } node = {0};
  cl_kernel k = newKernel(Source, "node");
  TRY(clSetKernelArg(k, 0, sizeof node, &node));
  clReleaseKernel(k);
}
