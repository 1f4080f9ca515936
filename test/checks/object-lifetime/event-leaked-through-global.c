// RUN: %check %s
// Each pass overwrites the only reference to the last event.

#include "../Inputs/common.h"

static cl_event done;

void run(int frames) {
  for (int frame = 0; frame < frames; ++frame) {
    TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &done));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'done' is leaked when its only reference is overwritten [opencl-object-lifetime]
    TRY(clWaitForEvents(1, &done));
  }
}
