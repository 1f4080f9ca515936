// RUN: %check %s
// XFAIL: *
// A field is known in other entry points only if its stores agree, on the flags too.

#include "../Inputs/common.h"

class Samples {
public:
  void init();
  void reset();
  void upload(const void *host);

private:
  cl_mem buf;
};

void Samples::init() { buf = newBuffer(64); }

void Samples::reset() {
  clReleaseMemObject(buf);
  buf = clCreateBuffer(context, CL_MEM_READ_ONLY, 64, nullptr, nullptr);
  if (!buf)
    exit(1);
}

void Samples::upload(const void *host) {
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 128, host, 0, nullptr, nullptr));
  // CHECK: warning: {{.*}} [opencl-buffer-size-mismatch]
}
