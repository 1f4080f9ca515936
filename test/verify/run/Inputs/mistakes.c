// One mistake for each name that is given as the argument. Every stray access stays inside a guard.
#define CL_TARGET_OPENCL_VERSION 200
#include "setup.h"

enum { COUNT = 1024, BYTES = COUNT * sizeof(int) };
static int data[COUNT];
static const char *source =
    "typedef ulong ticks;"
    "kernel void put(global int *to, int shift) { to[(int)get_global_id(0) + shift] = 1; }"
    "kernel void take(global const int *from, global int *to) { to[0] = from[get_global_id(0)]; }"
    "kernel void timed(ticks start) {}";

static cl_mem filled(void) { return newBuffer(CL_MEM_COPY_HOST_PTR, BYTES, data); }

static cl_kernel putter(cl_mem to, int shift) {
  cl_kernel put = newKernel(source, "put");
  require(clSetKernelArg(put, 0, sizeof to, &to));
  require(clSetKernelArg(put, 1, sizeof shift, &shift));
  return put;
}

static cl_kernel taker(cl_mem from) {
  cl_kernel take = newKernel(source, "take");
  cl_mem to = filled();
  require(clSetKernelArg(take, 0, sizeof from, &from));
  require(clSetKernelArg(take, 1, sizeof to, &to));
  return take;
}

#define LAUNCH(kernel, items) clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){items}, NULL, 0, NULL, NULL)
#define MISTAKE(name) if (strcmp(argv[1], name) == 0)

int main(int argc, char **argv) {
  setUp();
  MISTAKE("refused") {
    cl_mem buffer = filled();
    for (int pass = 0; pass < 3; pass++)
      clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 8, BYTES, data, 0, NULL, NULL);
    // REFUSED: mistakes.c:[[@LINE-1]]: warning: the driver refuses 'clEnqueueWriteBuffer(offset = 8, size = 4096)': it ends at byte 4104 of a 4096-byte buffer (CL_INVALID_VALUE) [opencl-buffer-size-mismatch]
    // REFUSED: seen 3 times in this run
  }
  MISTAKE("write-past") {
    cl_mem buffer = filled();
    LAUNCH(putter(buffer, 0), COUNT);
    LAUNCH(putter(buffer, 1), COUNT);
    // WRITE-PAST: mistakes.c:[[@LINE-1]]: warning: the launch writes past the end of the 4096-byte buffer in argument 0 ('to') of kernel 'put', at byte 4096 [opencl-ndrange]
    // WRITE-PAST-NEXT: note: the buffer is created here
    LAUNCH(putter(buffer, 0), COUNT);
  }
  MISTAKE("write-before") {
    LAUNCH(putter(filled(), -1), COUNT);
    // WRITE-BEFORE: mistakes.c:[[@LINE-1]]: warning: the launch writes before the start of the 4096-byte buffer {{.*}}, at byte -4 [
    exit(0);
  }
  MISTAKE("read-past") {
    LAUNCH(taker(filled()), COUNT + 1);
    // READ-PAST: mistakes.c:[[@LINE-1]]: warning: the launch reads past the end of the 4096-byte buffer in argument 0 ('from') of kernel 'take', at byte 4096 [
  }
  MISTAKE("own-memory") {
    LAUNCH(putter(newBuffer(CL_MEM_USE_HOST_PTR, BYTES / 2, data), 1), COUNT / 2);
    // OWN-MEMORY: mistakes.c:[[@LINE-1]]: warning: the launch writes past the end of the 2048-byte buffer
  }
  MISTAKE("sub-buffer") {
    cl_buffer_region half = {0, BYTES / 2};
    LAUNCH(putter(clCreateSubBuffer(filled(), 0, CL_BUFFER_CREATE_TYPE_REGION, &half, NULL), 1), COUNT / 2);
    // SUB-BUFFER: mistakes.c:[[@LINE-1]]: warning: the launch writes past the end of the 2048-byte buffer
  }
  MISTAKE("svm") {
    cl_kernel put = putter(filled(), 1);
    require(clSetKernelArgSVMPointer(put, 0, clSVMAlloc(context, CL_MEM_READ_WRITE, BYTES, 0)));
    LAUNCH(put, COUNT);
    // SVM: mistakes.c:[[@LINE-1]]: warning: the launch writes past the end of the 4096-byte SVM block
  }
  MISTAKE("argument") {
    clSetKernelArg(newKernel(source, "timed"), 0, sizeof(int), data);
    // ARGUMENT: mistakes.c:[[@LINE-1]]: warning: argument 0 ('start') of kernel 'timed' has type 'ticks' and takes 8 bytes, but gets 4 [opencl-kernel-arg]
  }
  MISTAKE("heap") {
    char *block = calloc(1, BYTES);
    clEnqueueWriteBuffer(queue, filled(), CL_TRUE, 0, BYTES, block + 4, 0, NULL, NULL);
    // HEAP: mistakes.c:[[@LINE-1]]: warning: 'clEnqueueWriteBuffer' takes 4096 bytes at 'ptr', but only 4092 are left there of a 4096-byte heap block [opencl-buffer-size-mismatch]
  }
  MISTAKE("released") {
    cl_mem buffer = filled();
    // This keeps the driver's object alive.
    clCreateSubBuffer(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &(cl_buffer_region){0, BYTES}, NULL);
    clReleaseMemObject(buffer);
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, 0, NULL, NULL);
    // RELEASED: mistakes.c:[[@LINE-1]]: warning: 'clEnqueueWriteBuffer' uses the buffer after its last release [opencl-object-lifetime]
    // RELEASED-NEXT: mistakes.c:[[@LINE-3]]: note: its last reference is released here
    clReleaseMemObject(buffer);
    // RELEASED: mistakes.c:[[@LINE-1]]: warning: 'clReleaseMemObject' releases the buffer once more than it was created or retained [
  }
  MISTAKE("pile") {
    cl_event done;
    for (int frame = 0; frame < 50; frame++)
      clEnqueueMarkerWithWaitList(queue, 0, NULL, &done);
    // PILE: mistakes.c:[[@LINE-1]]: warning: the events that 'clEnqueueMarkerWithWaitList' makes here pile up: {{.*}} [opencl-object-lifetime]
    // PILE-NEXT: seen 50 times in this run
  }
  MISTAKE("mapped") {
    cl_mem buffer = filled();
    clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL);
    LAUNCH(taker(buffer), COUNT);
    // MAPPED: mistakes.c:[[@LINE-1]]: warning: the launch uses the buffer in argument 0 ('from') of kernel 'take' while it is mapped for writing [opencl-async-host-access]
  }
  MISTAKE("contexts") {
    cl_mem buffer = filled();
    setUp();
    clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, BYTES, data, 0, NULL, NULL);
    // CONTEXTS: mistakes.c:[[@LINE-1]]: warning: the buffer and the queue of 'clEnqueueWriteBuffer' belong to different contexts (CL_INVALID_CONTEXT) [opencl-context-mismatch]
  }
  MISTAKE("race") {
    cl_command_queue other = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem buffer = filled();
    LAUNCH(putter(buffer, 0), COUNT);
    clEnqueueReadBuffer(other, buffer, CL_TRUE, 0, BYTES, data, 0, NULL, NULL);
    // RACE: mistakes.c:[[@LINE-1]]: warning: 'clEnqueueReadBuffer' uses the buffer without waiting for kernel 'put', which writes it on another queue [opencl-queue-race]
  }
  MISTAKE("unwritten") {
    LAUNCH(taker(newBuffer(CL_MEM_READ_ONLY, BYTES, NULL)), COUNT);
    // UNWRITTEN: mistakes.c:[[@LINE-1]]: warning: the launch reads the buffer in argument 0 ('from') of kernel 'take', which nothing has written [opencl-uninitialized-buffer]
  }
  MISTAKE("crash") {
    cl_mem buffer = filled();
    int *mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL);
    mapped[-1] = 1;
    // CRASH: warning: the program writes before the start of a 4096-byte buffer
    abort();
    // CRASH: mistakes.c:[[@LINE-1]]: warning: the program dies of SIGABRT [opencl-crash]
    // CRASH-NEXT: mistakes.c:[[@LINE-5]]: note: the last call was 'clEnqueueMapBuffer'
  }
  clFinish(queue);
}
