// RUN: %check %s
// XFAIL: *
// An event in a global counts as kept, although the next pass overwrites it.

#include "../Inputs/common.h"

static cl_event done;

void run(int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &done));
    // CHECK: warning: {{.*}} [opencl-object-lifetime]
    TRY(clWaitForEvents(1, &done));
  }
}
