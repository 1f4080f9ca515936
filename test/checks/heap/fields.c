// RUN: %check %s
// What one entry point stores in a record, another knows.

#include "../Inputs/common.h"

#define WRITE(buffer, size) TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, size, host, 0, NULL, NULL))

struct Frames { cl_mem buffers[2]; size_t count; };

void framesInit(struct Frames *f, size_t count) {
  f->count = count;
  for (int i = 0; i < 2; ++i)
    f->buffers[i] = newBuffer(f->count * sizeof(float));
}

void framesUpload(struct Frames *f, int frame, const float *host) {
  WRITE(f->buffers[0], f->count * sizeof(float));
  WRITE(f->buffers[frame & 1], (f->count + 1) * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'count * sizeof(float) + sizeof(float)' bytes, but the buffer has only 'count * sizeof(float)' bytes [opencl-buffer-size-mismatch]
}

void elementsAreNotOneBuffer(struct Frames *f) {
  TRY(clEnqueueCopyBuffer(queue, f->buffers[0], f->buffers[1], 0, 0, f->count * sizeof(float), 0, NULL, NULL));
  clReleaseMemObject(f->buffers[0]);
  clReleaseMemObject(f->buffers[1]);
}

struct Planes { cl_mem plane[2]; };

void planesInit(struct Planes *p) {
  p->plane[0] = newBuffer(256);
  p->plane[1] = newBuffer(64);
}

void planesUpload(struct Planes *p, int which, const void *host) {
  WRITE(p->plane[0], 256);
  WRITE(p->plane[which], 128);
  WRITE(p->plane[1], 256);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 256 bytes, but the buffer has only 64 bytes [opencl-buffer-size-mismatch]
}

struct Swapped { cl_mem plane[2]; };

void swappedInit(struct Swapped *s) {
  s->plane[0] = newBuffer(256);
  s->plane[1] = newBuffer(64);
}

void flip(struct Swapped *s) {
  cl_mem first = s->plane[0];
  s->plane[0] = s->plane[1];
  s->plane[1] = first;
}

void swappedUpload(struct Swapped *s, const void *host) { WRITE(s->plane[1], 256); }

struct Block { cl_mem mem; };
struct Filter { struct Block in, out; size_t count; };

static void blockInit(struct Block *block, size_t bytes) { block->mem = newBuffer(bytes); }

void filterInit(struct Filter *f, size_t count) {
  f->count = count;
  blockInit(&f->in, count * sizeof(float));
  blockInit(&f->out, 2 * count * sizeof(float));
}

void filterUpload(struct Filter *f, const float *host) {
  WRITE(f->out.mem, 2 * f->count * sizeof(float));
  WRITE(f->in.mem, (f->count + 1) * sizeof(float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 'sizeof(float) + count * sizeof(float)' bytes, but 'block->mem' has only 'count * sizeof(float)' bytes [opencl-buffer-size-mismatch]
}

static cl_kernel stages[2];

void stagesInit(void) {
  stages[0] = newKernel("kernel void narrow(float by) {}", "narrow");
  stages[1] = newKernel("kernel void wide(double by) {}", "wide");
}

void stagesConfigure(double by) {
  SET_ARG(stages[1], 0, by);
  SET_ARG(stages[0], 0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}
