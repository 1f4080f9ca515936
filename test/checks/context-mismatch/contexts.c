// RUN: %check %s
// Objects of two contexts.

#include "../Inputs/common.h"

struct Side {
  cl_context context;
  cl_command_queue queue;
  cl_mem buffer;
};

static void open(struct Side *side) {
  cl_int err;
  side->context = clCreateContext(NULL, 1, &device, NULL, NULL, &err);
  TRY(err);
  side->queue = clCreateCommandQueue(side->context, device, 0, &err);
  TRY(err);
  side->buffer = clCreateBuffer(side->context, CL_MEM_READ_WRITE, sizeof(int), NULL, &err);
  TRY(err);
}

void otherQueue(struct Side *a, struct Side *b, const int *data) {
  open(a);
  open(b);
  TRY(clEnqueueWriteBuffer(a->queue, a->buffer, CL_TRUE, 0, sizeof *data, data, 0, NULL, NULL));
  TRY(clEnqueueWriteBuffer(a->queue, b->buffer, CL_TRUE, 0, sizeof *data, data, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'side->buffer' and 'side->queue' belong to different contexts (CL_INVALID_CONTEXT) [opencl-context-mismatch]
}

void otherEvent(struct Side *a, struct Side *b) {
  open(a);
  open(b);
  cl_event done;
  TRY(clEnqueueMarkerWithWaitList(a->queue, 0, NULL, &done));
  TRY(clEnqueueBarrierWithWaitList(b->queue, 1, &done, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'done' and 'side->queue' belong to different contexts (CL_INVALID_CONTEXT) [opencl-context-mismatch]
  clReleaseEvent(done);
}

void unknownContext(struct Side *a, cl_mem buffer, const int *data) {
  open(a);
  TRY(clEnqueueWriteBuffer(a->queue, buffer, CL_TRUE, 0, sizeof *data, data, 0, NULL, NULL));
}
