// RUN: %check %s
// The parameter of a function that nothing calls is no evidence of an overrun.

#include "../Inputs/common.h"

class Laps {
public:
  explicit Laps(int count = 1) : count(count), ends(new cl_ulong[count]) {}
  ~Laps() { delete[] ends; }
  void fetch(cl_mem buf, int lap);
  void fetchPastTheEnd(cl_mem buf);

private:
  int count;
  cl_ulong *ends;
};

void Laps::fetch(cl_mem buf, int lap) {
  int first = lap, last = lap;
  if (lap == -1) {
    first = 0;
    last = count - 1;
  }
  for (int at = first; at <= last; ++at)
    TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, sizeof(cl_ulong), &ends[at], 0, nullptr, nullptr));
}

void Laps::fetchPastTheEnd(cl_mem buf) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, sizeof(cl_ulong), &ends[count], 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' is 8 bytes, but 'ends' has only 0 bytes from there [opencl-buffer-size-mismatch]
}

int main() { Laps overall; }
