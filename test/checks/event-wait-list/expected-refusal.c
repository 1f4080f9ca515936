// RUN: %check %s
// A test that demands the error code makes its mistake on purpose.

#include "../Inputs/common.h"

int demandsTheRefusal(void) {
  cl_event nothing = NULL;
  cl_int err = clEnqueueMarkerWithWaitList(queue, 1, &nothing, NULL);
  return err == CL_INVALID_EVENT_WAIT_LIST;
}

void demandsItInPlace(void) {
  if (clEnqueueMarkerWithWaitList(queue, 1, NULL, NULL) != CL_INVALID_EVENT_WAIT_LIST)
    exit(1);
}

int demandsSuccess(void) {
  cl_event nothing = NULL;
  cl_int err = clEnqueueMarkerWithWaitList(queue, 1, &nothing, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 0 of 'event_wait_list' is an event that no call has produced [opencl-event-wait-list]
  return err == CL_SUCCESS;
}

int onlyExplainsTheRefusal(void) {
  cl_event nothing = NULL;
  cl_int err = clEnqueueMarkerWithWaitList(queue, 1, &nothing, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 0 of 'event_wait_list' is an event that no call has produced [opencl-event-wait-list]
  if (err == CL_INVALID_EVENT_WAIT_LIST)
    puts("bad wait list");
  return err == CL_SUCCESS;
}
