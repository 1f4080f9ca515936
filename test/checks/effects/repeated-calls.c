// RUN: %check %s
// Two calls of one function agree only if it is pure.

#include "../Inputs/common.h"

size_t nextField(int stream);
size_t bytesAt(int level) __attribute__((const));

void readerGivesTwoValues(const void *host, int stream) {
  cl_mem buf = newBuffer(nextField(stream));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, nextField(stream), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void constFunctionGivesOne(const void *host, int level) {
  cl_mem buf = newBuffer(bytesAt(level));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, bytesAt(level), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 'bytesAt(level) + 1', but 'buf' has only 'bytesAt(level)' bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void argumentChanges(const void *host, int level) {
  cl_mem buf = newBuffer(bytesAt(level));
  ++level;
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, bytesAt(level), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}

void sameTextGivesOne(const void *host, const char *text) {
  cl_mem buf = newBuffer(atoi(text));
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, atoi(text), host, 0, NULL, NULL));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' takes the transfer to byte 'atoi(text) + 1', but 'buf' has only 'atoi(text)' bytes [opencl-buffer-size-mismatch]
  clReleaseMemObject(buf);
}

void textChanges(const void *host, char *text) {
  cl_mem buf = newBuffer(atoi(text));
  text[1] = '\0';
  TRY(clEnqueueWriteBuffer(queue, buf, CL_TRUE, 1, atoi(text), host, 0, NULL, NULL));
  clReleaseMemObject(buf);
}
