// RUN: %check %s
// Statuses of the C API that nothing reads, and the many ways to read one.

#include "../Inputs/common.h"

void dropped(cl_mem buf, float *host) {
  clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, sizeof *host, host, 0, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clEnqueueReadBuffer' is discarded [opencl-unchecked-error]
}

void droppedInLoop(cl_kernel k, const cl_mem *buffers) {
  for (cl_uint i = 0; i < 4; i++) {
    clSetKernelArg(k, i, sizeof(cl_mem), &buffers[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' is discarded [opencl-unchecked-error]
  }
}

void storedAndNeverRead(cl_program program) {
  cl_int err = clBuildProgram(program, 0, NULL, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clBuildProgram' in 'err' is never read [opencl-unchecked-error]
}

cl_int overwritten(cl_kernel k, int a, int b) {
  cl_int err = clSetKernelArg(k, 0, sizeof a, &a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' in 'err' is overwritten before it is read [opencl-unchecked-error]
  err = clSetKernelArg(k, 1, sizeof b, &b);
  return err;
}

cl_int onlyTheLastPassIsTested(cl_kernel k, const cl_mem *buffers) {
  cl_int err = CL_SUCCESS;
  for (cl_uint i = 0; i < 4; i++) {
    err = clSetKernelArg(k, i, sizeof(cl_mem), &buffers[i]);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' in 'err' is overwritten before it is read [opencl-unchecked-error]
  }
  return err;
}

cl_int loopTestsEachPass(cl_kernel k, const cl_mem *buffers) {
  cl_int err = CL_SUCCESS;
  for (cl_uint i = 0; i < 4 && err == CL_SUCCESS; i++)
    err = clSetKernelArg(k, i, sizeof(cl_mem), &buffers[i]);
  return err;
}

void errcodeOverwritten(cl_kernel k) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, &err);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clCreateBuffer' in 'err' is overwritten before it is read [opencl-unchecked-error]
  err = clSetKernelArg(k, 0, sizeof buf, &buf);
  TRY(err);
  clReleaseMemObject(buf);
}

void errcodeNotTaken(cl_kernel k) {
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clCreateBuffer' is not taken, and its result is not tested [opencl-unchecked-error]
  SET_ARG(k, 0, buf);
  clReleaseMemObject(buf);
}

void oldStatusTestedAfterCreation(cl_kernel k) {
  cl_int err = clFlush(queue);
  TRY(err);
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clCreateBuffer' is not taken, and the test of 'err' sees an older one, which is stale [opencl-unchecked-error]
  TRY(err);
  SET_ARG(k, 0, buf);
  clReleaseMemObject(buf);
}

void oldStatusTestedAfterCall(cl_kernel k, int a) {
  cl_int err = clFlush(queue);
  TRY(err);
  clSetKernelArg(k, 0, sizeof a, &a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' is not taken, and the test of 'err' sees an older one, which is stale [opencl-unchecked-error]
  TRY(err);
}

void oldStatusTestedAfterSeveral(cl_kernel k, int a, int twice) {
  cl_int err = clFlush(queue);
  TRY(err);
  clSetKernelArg(k, 0, sizeof a, &a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' is not taken, and the test of 'err' sees an older one, which is stale [opencl-unchecked-error]
  if (twice)
    clSetKernelArg(k, 1, sizeof a, &a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' is not taken, and the test of 'err' sees an older one, which is stale [opencl-unchecked-error]
  srand(1);
  TRY(err);
}

void firstTestIsLateButNotStale(void) {
  cl_int err = clFlush(queue);
  clFinish(queue);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clFinish' is discarded [opencl-unchecked-error]
  TRY(err);
}

void handleTested(cl_kernel k) {
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
  if (!buf)
    return;
  SET_ARG(k, 0, buf);
  clReleaseMemObject(buf);
}

void handleTestedInsteadOfErrcode(cl_kernel k) {
  cl_int err;
  cl_mem buf = clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, &err);
  if (buf == NULL)
    return;
  SET_ARG(k, 0, buf);
  clReleaseMemObject(buf);
}

cl_mem handleLeftToTheCaller(void) {
  return clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, NULL);
}

cl_mem errcodeLeftToTheCaller(cl_int *err) {
  return clCreateBuffer(context, CL_MEM_READ_WRITE, 64, NULL, err);
}

void mapNotTested(cl_mem buf) {
  int *view = clEnqueueMapBuffer(queue, buf, CL_TRUE, CL_MAP_WRITE, 0, sizeof(int), 0, NULL, NULL, NULL);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clEnqueueMapBuffer' is not taken, and its result is not tested [opencl-unchecked-error]
  *view = 1;
  TRY(clEnqueueUnmapMemObject(queue, buf, view, 0, NULL, NULL));
}

cl_int accumulated(cl_kernel k, int a, int b) {
  cl_int err = clSetKernelArg(k, 0, sizeof a, &a);
  err |= clSetKernelArg(k, 1, sizeof b, &b);
  err += clFlush(queue);
  return err;
}

cl_int accumulationRestarted(cl_kernel k, int a, int b) {
  cl_int err = clSetKernelArg(k, 0, sizeof a, &a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' in 'err' is overwritten before it is read [opencl-unchecked-error]
  err = clSetKernelArg(k, 1, sizeof b, &b);
  err |= clFlush(queue);
  return err;
}

void reportElsewhere(cl_int status);
static void require(cl_int status) {
  if (status < 0)
    abort();
}

void checkingFunctions(cl_kernel k, int a) {
  require(clSetKernelArg(k, 0, sizeof a, &a));
  reportElsewhere(clFlush(queue));
}

#define BAIL_OUT() if (status) return
void macroReadsLocal(cl_kernel k, int a) {
  cl_int status = clSetKernelArg(k, 0, sizeof a, &a);
  BAIL_OUT();
}

int inConditions(cl_kernel k, int a) {
  switch (clSetKernelArg(k, 0, sizeof a, &a)) {
  case CL_SUCCESS:
    return !clFlush(queue) && !clFinish(queue);
  default:
    return 0;
  }
}

cl_int testedAtCleanup(cl_kernel k, int a) {
  cl_int err;
  if ((err = clSetKernelArg(k, 0, sizeof a, &a)))
    goto done;
  err = clFlush(queue);
done:
  return err;
}

cl_int eitherBranch(int wait) {
  cl_int err;
  if (wait)
    err = clFinish(queue);
  else
    err = clFlush(queue);
  return err;
}

cl_int lastStatus;
static void checkLast(void) {
  TRY(lastStatus);
}

void globalStatus(cl_kernel k, int a) {
  lastStatus = clSetKernelArg(k, 0, sizeof a, &a);
  checkLast();
  lastStatus = clFlush(queue);
}

void globalStatusOverwritten(cl_kernel k, int a, int b) {
  lastStatus = clSetKernelArg(k, 0, sizeof a, &a);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'clSetKernelArg' in 'lastStatus' is overwritten before it is read [opencl-unchecked-error]
  lastStatus = clSetKernelArg(k, 1, sizeof b, &b);
  checkLast();
}

struct Job {
  cl_int status;
};

void storedForTheCaller(struct Job *job) {
  job->status = clFlush(queue);
}

void discardedOnPurpose(cl_kernel k, int a) {
  (void)clSetKernelArg(k, 0, sizeof a, &a);
}

void releasesAndRetains(cl_mem buf, cl_kernel k, cl_event event) {
  clRetainMemObject(buf);
  clReleaseKernel(k);
  clReleaseEvent(event);
}

static cl_int setInt(cl_kernel k, cl_uint index, int value) {
  return clSetKernelArg(k, index, sizeof value, &value);
}

void helperStatusDropped(cl_kernel k) {
  setInt(k, 0, 1);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: the status of 'setInt' is discarded [opencl-unchecked-error]
}

void helperStatusTested(cl_kernel k) {
  TRY(setInt(k, 0, 1));
}

static cl_int setIntOrExit(cl_kernel k, cl_uint index, int value) {
  cl_int err = setInt(k, index, value);
  TRY(err);
  return err;
}

void helperHandlesItself(cl_kernel k) {
  setIntOrExit(k, 0, 1);
}

static cl_int notAStatus(cl_int a) { return a + 1; }
void otherIntegers(void) { notAStatus(1); }
