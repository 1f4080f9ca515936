// RUN: %check %s
// Wait lists that disagree with their count or hold no event.

#include "../Inputs/common.h"

void countWithoutList(void) {
  TRY(clEnqueueBarrierWithWaitList(queue, 1, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_events_in_wait_list' is 1, but 'event_wait_list' is null [opencl-event-wait-list]
}

void listWithoutCount(cl_mem buf, void *host, cl_event ready) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, &ready, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_events_in_wait_list' is 0, but 'event_wait_list' is not null [opencl-event-wait-list]
}

void bothOrNeither(int wait, cl_event ready) {
  TRY(clEnqueueBarrierWithWaitList(queue, wait ? 1 : 0, wait ? &ready : NULL, NULL));
}

void onlyTheCountIsConditional(int wait, cl_event ready) {
  TRY(clEnqueueBarrierWithWaitList(queue, wait ? 1 : 0, &ready, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_events_in_wait_list' is 0, but 'event_wait_list' is not null [opencl-event-wait-list]
}

void passedOn(cl_uint count, const cl_event *list) {
  TRY(clEnqueueBarrierWithWaitList(queue, count, list, NULL));
}

void countLargerThanArray(cl_kernel k, size_t n, cl_event a, cl_event b) {
  cl_event list[2] = {a, b};
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 3, list, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_events_in_wait_list' is 3, but 'event_wait_list' holds only 2 [opencl-event-wait-list]
}

void countLargerThanScalar(cl_event done) {
  TRY(clWaitForEvents(2, &done));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_events' is 2, but 'event_list' holds only 1 [opencl-event-wait-list]
}

void partsOfAnArray(cl_event a, cl_event b, cl_event c) {
  cl_event list[3] = {a, b, c};
  TRY(clWaitForEvents(2, list));
  TRY(clWaitForEvents(2, list + 1));
  TRY(clWaitForEvents(2, list + 2));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_events' is 2, but 'event_list' holds only 1 [opencl-event-wait-list]
}

void bytesAsCount(cl_event a, cl_event b) {
  cl_event list[2] = {a, b};
  TRY(clWaitForEvents(sizeof list, list));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_events' counts entries, but 'sizeof(cl_event[2])' (16) is a size in bytes [opencl-bytes-as-count]
}

void neverProduced(cl_kernel k, size_t n) {
  cl_event done;
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
  TRY(clWaitForEvents(1, &done));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 0 of 'event_list' is an event that no call has produced [opencl-event-wait-list]
}

void stillNull(void) {
  cl_event done = NULL;
  TRY(clWaitForEvents(1, &done));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 0 of 'event_list' is an event that no call has produced [opencl-event-wait-list]
}

void oneSlotNotProduced(void) {
  cl_event list[2];
  TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &list[0]));
  TRY(clWaitForEvents(2, list));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 1 of 'event_list' is an event that no call has produced [opencl-event-wait-list]
  clReleaseEvent(list[0]);
}

void producedInLoop(void) {
  cl_event list[4];
  for (int i = 0; i < 4; i++)
    TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &list[i]));
  TRY(clWaitForEvents(4, list));
  for (int i = 0; i < 4; i++)
    clReleaseEvent(list[i]);
}

void countedAsProduced(int twice) {
  cl_event list[2];
  cl_uint count = 0;
  TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &list[count++]));
  if (twice)
    TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &list[count++]));
  TRY(clWaitForEvents(count, list));
  while (count)
    clReleaseEvent(list[--count]);
}

void chainThatStartsEmpty(int passes) {
  cl_event previous = NULL;
  for (int i = 0; i < passes; i++) {
    cl_event next;
    TRY(clEnqueueMarkerWithWaitList(queue, previous ? 1 : 0, previous ? &previous : NULL, &next));
    if (previous)
      clReleaseEvent(previous);
    previous = next;
  }
  if (previous)
    clReleaseEvent(previous);
}

void startWork(cl_event *done);
void producedOutOfSight(void) {
  cl_event done;
  startWork(&done);
  TRY(clWaitForEvents(1, &done));
  clReleaseEvent(done);
}

void userEvent(void) {
  cl_int err;
  cl_event gate = clCreateUserEvent(context, &err);
  TRY(err);
  TRY(clEnqueueBarrierWithWaitList(queue, 1, &gate, NULL));
  TRY(clSetUserEventStatus(gate, CL_COMPLETE));
  clReleaseEvent(gate);
}

static void waitFor(cl_uint count, const cl_event *list) {
  TRY(clWaitForEvents(count, list));
}

void throughWrapper(cl_event done) {
  waitFor(2, &done);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'num_events' is 2, but 'event_list' holds only 1 [opencl-event-wait-list]
}
