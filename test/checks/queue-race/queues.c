// RUN: %check %s
// Commands on two queues, or on an out-of-order one.

#include "../Inputs/common.h"

static cl_command_queue newQueue(cl_command_queue_properties properties) {
  cl_int err;
  cl_command_queue made = clCreateCommandQueue(context, device, properties, &err);
  TRY(err);
  return made;
}

static const int one = 1;
#define FILL(on, offset, event) TRY(clEnqueueFillBuffer(on, buffer, &one, sizeof one, offset, sizeof one, 0, NULL, event))
#define READ(on, count, list) TRY(clEnqueueReadBuffer(on, buffer, CL_TRUE, 0, sizeof *result, result, count, list, NULL))
#define TWO_QUEUES cl_command_queue a = newQueue(0), b = newQueue(0)
#define END clReleaseCommandQueue(a), clReleaseCommandQueue(b)

void unordered(cl_mem buffer, int *result) {
  TWO_QUEUES;
  FILL(a, 0, NULL);
  READ(b, 0, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'clEnqueueReadBuffer' reads the memory object without waiting for 'clEnqueueFillBuffer', which writes it on another queue [opencl-queue-race]
  END;
}

void onlyFlushed(cl_mem buffer, int *result) {
  TWO_QUEUES;
  FILL(a, 0, NULL);
  TRY(clFlush(a));
  READ(b, 0, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'clEnqueueReadBuffer' reads the memory object without waiting for 'clEnqueueFillBuffer', which writes it on another queue [opencl-queue-race]
  END;
}

void finished(cl_mem buffer, int *result) {
  TWO_QUEUES;
  FILL(a, 0, NULL);
  TRY(clFinish(a));
  READ(b, 0, NULL);
  END;
}

void orderedByLaterMarker(cl_mem buffer, int *result) {
  TWO_QUEUES;
  cl_event done;
  FILL(a, 0, NULL);
  TRY(clEnqueueMarkerWithWaitList(a, 0, NULL, &done));
  READ(b, 1, &done);
  clReleaseEvent(done);
  END;
}

void otherBytes(cl_mem buffer, int *result) {
  TWO_QUEUES;
  FILL(a, sizeof one, NULL);
  READ(b, 0, NULL);
  END;
}

void orderedOutOfSight(cl_mem buffer, int *result, void (*drain)(cl_command_queue)) {
  TWO_QUEUES;
  FILL(a, 0, NULL);
  drain(a);
  READ(b, 0, NULL);
  END;
}

void outOfOrder(cl_mem buffer, int *result) {
  cl_command_queue any = newQueue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  FILL(any, 0, NULL);
  READ(any, 0, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'clEnqueueReadBuffer' reads the memory object without waiting for 'clEnqueueFillBuffer', which writes it on the same out-of-order queue [opencl-queue-race]
  TRY(clFinish(any));
  FILL(any, 0, NULL);
  TRY(clEnqueueBarrierWithWaitList(any, 0, NULL, NULL));
  READ(any, 0, NULL);
  clReleaseCommandQueue(any);
}
