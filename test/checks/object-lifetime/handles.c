// RUN: %check %s
// Handles that are used after release, released twice or leaked repeatedly.

#include "../Inputs/common.h"

void useAfterRelease(void *host) {
  cl_mem buf = newBuffer(64);
  clReleaseMemObject(buf);
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is used after its last reference is gone [opencl-object-lifetime]
}

void waitAfterRelease(void) {
  cl_event done;
  TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &done));
  clReleaseEvent(done);
  TRY(clWaitForEvents(1, &done));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'done' is used after its last reference is gone [opencl-object-lifetime]
}

void argumentAfterRelease(cl_kernel k) {
  cl_mem buf = newBuffer(64);
  clReleaseMemObject(buf);
  TRY(clSetKernelArg(k, 0, sizeof buf, &buf));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is used after its last reference is gone [opencl-object-lifetime]
}

void doubleReleaseThroughCopy(void) {
  cl_mem buf = newBuffer(64);
  cl_mem copy = buf;
  clReleaseMemObject(buf);
  clReleaseMemObject(copy);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is released again after its last reference is gone [opencl-object-lifetime]
}

void releasedOnEachPass(void) {
  cl_mem buf = newBuffer(64);
  for (int pass = 0; pass < 4; pass++) {
    clReleaseMemObject(buf);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is released again after its last reference is gone [opencl-object-lifetime]
  }
}

void retained(void *host) {
  cl_mem buf = newBuffer(64);
  clRetainMemObject(buf);
  clReleaseMemObject(buf);
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

// A command keeps what it uses, as a kernel keeps its program.
void releasedWhileInUse(cl_mem dst) {
  cl_mem buf = newBuffer(64);
  TRY(clEnqueueCopyBuffer(queue, buf, dst, 0, 0, 64, 0, NULL, NULL));
  clReleaseMemObject(buf);
  TRY(clFinish(queue));
}

static void drop(cl_mem *buf) {
  if (*buf)
    clReleaseMemObject(*buf);
  *buf = NULL;
}

void clearedAfterRelease(void) {
  cl_mem buf = newBuffer(64);
  drop(&buf);
  drop(&buf);
}

void releasedOnOneOfTwoPaths(int early) {
  cl_mem buf = newBuffer(64);
  if (early)
    clReleaseMemObject(buf);
  TRY(clFlush(queue));
  if (!early)
    clReleaseMemObject(buf);
}

void bufferLeakedOnEachPass(int frames, const void *host) {
  cl_mem buf = NULL;
  for (int i = 0; i < frames; i++) {
    cl_int err;
    buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, &err);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'buf' is leaked on each pass of the loop [opencl-object-lifetime]
    TRY(err);
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
  }
  drop(&buf);
}

void eventLeakedOnEachPass(cl_kernel k, size_t n) {
  for (int i = 0; i < 100; i++) {
    cl_event done;
    TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, &done));
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'done' is leaked on each pass of the loop [opencl-object-lifetime]
    TRY(clWaitForEvents(1, &done));
  }
}

void releasedInTheLoop(int frames, const void *host) {
  for (int i = 0; i < frames; i++) {
    cl_mem buf = newBuffer(64);
    TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
    clReleaseMemObject(buf);
  }
}

void kernelLeakedWithNoVisibleCaller(cl_program program, size_t n) {
  cl_int err;
  cl_kernel k = clCreateKernel(program, "step", &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'k' is leaked on each call of 'kernelLeakedWithNoVisibleCaller' [opencl-object-lifetime]
  TRY(err);
  TRY(clEnqueueNDRangeKernel(queue, k, 1, NULL, &n, NULL, 0, NULL, NULL));
}

static void step(void) {
  cl_event done;
  TRY(clEnqueueMarkerWithWaitList(queue, 0, NULL, &done));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'done' is leaked on each call of 'step' [opencl-object-lifetime]
  TRY(clWaitForEvents(1, &done));
}

void calledInLoop(int frames) {
  for (int i = 0; i < frames; i++)
    step();
}

struct Owner {
  cl_mem buf;
};

static cl_mem cached;
void adopt(cl_mem buf);
cl_mem handlesThatEscape(struct Owner *owner, cl_mem *out) {
  owner->buf = newBuffer(64);
  *out = newBuffer(64);
  if (!cached)
    cached = newBuffer(64);
  adopt(newBuffer(64));
  return newBuffer(64);
}

cl_int heldOnErrorExit(const void *host) {
  cl_mem buf = newBuffer(64);
  cl_int err = clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL);
  if (err != CL_SUCCESS)
    return err;
  clReleaseMemObject(buf);
  return CL_SUCCESS;
}

static void calledOnce(const void *host) {
  cl_mem buf = newBuffer(64);
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 0, 64, host, 0, NULL, NULL));
}

int main(void) {
  char host[64] = {0};
  calledOnce(host);
  cl_mem heldAtExit = newBuffer(64);
  TRY(clEnqueueWriteBuffer(queue, heldAtExit, CL_TRUE, 0, 64, host, 0, NULL, NULL));
  return 0;
}
