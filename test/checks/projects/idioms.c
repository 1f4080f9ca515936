// RUN: %check %s
// Correct code that only looks wrong.

#include "../Inputs/common.h"

int otherMemberDuringTransfer(cl_mem buffer) {
  struct {
    float in[64];
    int count;
  } batch = {0};
  TRY(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof batch.in, batch.in, 0, NULL, NULL));
  batch.count++;
  TRY(clFinish(queue));
  return batch.count;
}

void heldBackByUserEvent(cl_mem buffer) {
  cl_int err;
  int data[4] = {0};
  cl_event go = clCreateUserEvent(context, &err);
  TRY(err);
  TRY(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof data, data, 1, &go, NULL));
  data[0] = 1;
  TRY(clSetUserEventStatus(go, CL_COMPLETE));
  TRY(clFinish(queue));
  clReleaseEvent(go);
}

void printsAnUnmappedAddress(cl_mem buffer) {
  cl_int err;
  float *view = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ, 0, 64, 0, NULL, NULL, &err);
  TRY(err);
  TRY(clEnqueueUnmapMemObject(queue, buffer, view, 0, NULL, NULL));
  printf("%p\n", (void *)view);
}

void oneTripleHasNoStride(cl_mem buffer, cl_float3 wind) {
  TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, 0, 3 * sizeof(float), &wind, 0, NULL, NULL));
}

static void drop(cl_mem *buffer) { clReleaseMemObject(*buffer); }

void releasedByCleanup(int frames) {
  for (int i = 0; i < frames; i++) {
    __attribute__((cleanup(drop))) cl_mem scratch = newBuffer(64);
    (void)scratch;
  }
}

void retainedUnderAnotherName(void) {
  cl_mem parent = newBuffer(256), again;
  cl_buffer_region region = {0, 128};
  cl_int err;
  cl_mem part = clCreateSubBuffer(parent, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, &err);
  TRY(err);
  TRY(clGetMemObjectInfo(part, CL_MEM_ASSOCIATED_MEMOBJECT, sizeof again, &again, NULL));
  clRetainMemObject(again);
  clReleaseMemObject(part);
  clReleaseMemObject(parent);
  clReleaseMemObject(parent);
}

cl_kernel triesTheFastKernelFirst(void) {
  const char *source = "kernel void blur(void) {}";
  cl_int err;
  cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, &err);
  TRY(err);
  TRY(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
  cl_kernel kernel = clCreateKernel(program, "blur_fast", &err);
  if (err == CL_INVALID_KERNEL_NAME)
    kernel = clCreateKernel(program, "blur", &err);
  TRY(err);
  return kernel;
}

// A rounded launch with a guard stays inside; without the sizeof it does not.
static void clear(cl_mem buffer, int count, size_t group) {
  cl_kernel kernel = newKernel("kernel void clear(global float *p, int n) {"
                               "  int i = get_global_id(0); if (i < n) p[i] = 0; }", "clear");
  size_t items = count % group == 0 ? count : (count / group + 1) * group;
  SET_ARG(kernel, 0, buffer);
  SET_ARG(kernel, 1, count);
  TRY(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &group, 0, NULL, NULL));
  clReleaseKernel(kernel);
}

void roundedByUnknownGroup(int count, size_t group) {
  cl_mem enough = newBuffer(count * sizeof(float));
  cl_mem tooSmall = newBuffer(count);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'count' counts elements of 'float', which take '4 * count' bytes [opencl-missing-sizeof]
  clear(enough, count, group);
  clear(tooSmall, count, group);
  clReleaseMemObject(enough);
  clReleaseMemObject(tooSmall);
}

void leakedFromMember(int frames) {
  struct {
    cl_mem pixels;
  } frame = {0};
  for (int i = 0; i < frames; i++)
    frame.pixels = newBuffer(64);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'frame.pixels' is leaked on each pass of the loop [opencl-object-lifetime]
  clReleaseMemObject(frame.pixels);
}

void roomForWholeElements(cl_mem buffer) {
  size_t size;
  TRY(clGetContextInfo(context, CL_CONTEXT_DEVICES, 0, NULL, &size));
  cl_device_id *devices = calloc(size / sizeof(cl_device_id), sizeof(cl_device_id));
  TRY(clGetContextInfo(context, CL_CONTEXT_DEVICES, size, devices, NULL));
  float *values = calloc(size / sizeof(float), sizeof(float));
  TRY(clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, size, values, 0, NULL, NULL));
  free(values);
  free(devices);
}

void waitsForAsManyAsThereAre(cl_mem *planes, void **views) {
  cl_event events[4];
  int count = 0;
  for (; count < 4 && views[count]; count++)
    TRY(clEnqueueUnmapMemObject(queue, planes[count], views[count], 0, NULL, &events[count]));
  TRY(clWaitForEvents(count, events));
}

void logInFailureBranch(cl_program program, char *log) {
  cl_int err = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  if (err != CL_SUCCESS) {
    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 64, log, NULL);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clGetProgramBuildInfo' is discarded [opencl-unchecked-error]
    TRY(err);
  }
}

// A jump back is not followed, so what it repeats is not claimed to be missing.
void argumentsSetByGoto(float by) {
  cl_kernel kernel = newKernel("kernel void mix2(float a, float b) {}", "mix2");
  size_t items = 1;
  cl_uint index = 0;
again:
  if (index < 2) {
    SET_ARG(kernel, index, by);
    index++;
    goto again;
  }
  TRY(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
  clReleaseKernel(kernel);
}

void lastChunkIsShorter(const int *host, size_t n) {
  cl_mem buffer = newBuffer(n * sizeof(int));
  for (size_t i = 0; i < n; i += 64) {
    size_t count = n - i;
    if (count > 64)
      count = 64;
    TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, i * sizeof(int), count * sizeof(int), host + i, 0, NULL, NULL));
  }
  clReleaseMemObject(buffer);
}

void lengthIsAMultipleOfTheChunk(const int *host, size_t n) {
  cl_mem buffer = newBuffer(n * sizeof(int));
  for (size_t i = 0; i < n; i += 64)
    TRY(clEnqueueWriteBuffer(queue, buffer, CL_TRUE, i * sizeof(int), 64 * sizeof(int), host + i, 0, NULL, NULL));
  clReleaseMemObject(buffer);
}

static cl_mem pool;
static size_t poolSize;

static void reserve(size_t size) {
  if (size <= poolSize)
    return;
  if (pool)
    clReleaseMemObject(pool);
  pool = newBuffer(size);
  poolSize = size;
}

void growsOnDemand(const void *host, size_t n) {
  reserve(4 * n);
  reserve(8 * n);
  TRY(clEnqueueWriteBuffer(queue, pool, CL_TRUE, 0, 8 * n, host, 0, NULL, NULL));
}

void waitsIfItStarted(cl_mem buffer, int *host, int changed) {
  cl_event done;
  if (changed)
    TRY(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, sizeof *host, host, 0, NULL, &done));
  if (changed) {
    TRY(clWaitForEvents(1, &done));
    clReleaseEvent(done);
  }
  *host = 0;
}

struct Precision {
  int isDouble;
  size_t size;
};

void twoFieldsSayTheSame(const struct Precision *precision, double wide, float narrow) {
  cl_kernel kernel = newKernelWith("kernel void gain(T by) {}", "gain", precision->isDouble ? "-DT=double" : "-DT=float");
  if (precision->size == 8)
    SET_ARG(kernel, 0, wide);
  else
    SET_ARG(kernel, 0, narrow);
  clReleaseKernel(kernel);
}
