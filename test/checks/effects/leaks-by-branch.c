// RUN: %check %s
// An event leaks only on the runs that made it.

#include "../Inputs/common.h"

void eitherEventIsReleased(cl_mem even, cl_mem odd, const void *host, int hours) {
  for (int hour = 0; hour < hours; ++hour) {
    cl_event sent;
    if (hour % 2)
      TRY(clEnqueueWriteBuffer(queue, odd, CL_TRUE, 0, 64, host, 0, NULL, &sent));
    else
      TRY(clEnqueueWriteBuffer(queue, even, CL_TRUE, 0, 64, host, 0, NULL, &sent));
    clReleaseEvent(sent);
  }
}

static void sendNext(cl_mem even, cl_mem odd, const void *host) {
  static int hour = 1;
  cl_event sent;
  if (hour++ % 2)
    TRY(clEnqueueWriteBuffer(queue, odd, CL_TRUE, 0, 64, host, 0, NULL, &sent));
  else
    TRY(clEnqueueWriteBuffer(queue, even, CL_TRUE, 0, 64, host, 0, NULL, &sent));
  clReleaseEvent(sent);
}

void branchDependsOnEarlierCalls(cl_mem even, cl_mem odd, const void *host, int hours) {
  for (int pass = 0; pass < 2 && hours != 1; ++pass)
    sendNext(even, odd, host);
  for (int pass = 0; pass < hours; ++pass)
    sendNext(even, odd, host);
}

void releasedWhereItWasMade(cl_mem buf, const void *host, int hours, int timed) {
  for (int hour = 0; hour < hours; ++hour) {
    cl_event sent;
    if (timed)
      TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, &sent));
    if (timed)
      clReleaseEvent(sent);
  }
}

void onlyWaitedFor(cl_mem buf, const void *host, int hours, int timed) {
  for (int hour = 0; hour < hours; ++hour) {
    cl_event sent;
    if (timed)
      TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, &sent));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'sent' is leaked on each pass of the loop [opencl-object-lifetime]
    if (timed)
      TRY(clWaitForEvents(1, &sent));
  }
}
