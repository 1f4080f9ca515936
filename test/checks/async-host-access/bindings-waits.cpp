// RUN: %check %s
// The less obvious ways in which the C++ bindings end a transfer.

#include "../Inputs/common.hpp"

int functorWaitsForTheEvent(const cl::Buffer &buf) {
  cl::CommandQueue transfers(context), compute(context);
  cl::KernelFunctor<> tick(newProgram("kernel void tick() {}"), "tick");
  int host;
  cl::Event read;
  transfers.enqueueReadBuffer(buf, CL_FALSE, 0, sizeof host, &host, nullptr, &read);
  transfers.flush();
  tick(cl::EnqueueArgs(compute, read, cl::NDRange(1)));
  compute.finish();
  return host;
}

int functorIsNotGivenTheEvent(const cl::Buffer &buf) {
  cl::CommandQueue transfers(context), compute(context);
  cl::KernelFunctor<> tick(newProgram("kernel void tick() {}"), "tick");
  int host;
  transfers.enqueueReadBuffer(buf, CL_FALSE, 0, sizeof host, &host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  transfers.flush();
  tick(cl::EnqueueArgs(compute, cl::NDRange(1)));
  compute.finish();
  return host;
}

int eventOfTheFunctorIsWaitedFor(const cl::Buffer &buf) {
  cl::CommandQueue inOrder(context);
  cl::KernelFunctor<> tick(newProgram("kernel void tick() {}"), "tick");
  int host;
  inOrder.enqueueReadBuffer(buf, CL_FALSE, 0, sizeof host, &host);
  tick(cl::EnqueueArgs(inOrder, cl::NDRange(1))).wait();
  return host;
}

int iteratorConstructorBlocks(const cl::Buffer &buf, std::vector<int> &next) {
  int host;
  queue.enqueueReadBuffer(buf, CL_FALSE, 0, sizeof host, &host);
  cl::Buffer input(queue, next.begin(), next.end(), true);
  return host;
}

int sizeConstructorDoesNot(const cl::Buffer &buf) {
  int host;
  queue.enqueueReadBuffer(buf, CL_FALSE, 0, sizeof host, &host);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'host' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  cl::Buffer input(context, CL_MEM_READ_ONLY, 64);
  return host;
}

int waitEndsItsOwnTransfer(const cl::Buffer &buf) {
  cl::CommandQueue inOrder(context);
  int early, late;
  cl::Event first, second;
  inOrder.enqueueReadBuffer(buf, CL_FALSE, 0, sizeof early, &early, nullptr, &first);
  inOrder.enqueueReadBuffer(buf, CL_FALSE, sizeof early, sizeof late, &late, nullptr, &second);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'late' is read before anything waits for this non-blocking 'clEnqueueReadBuffer' [opencl-async-host-access]
  first.wait();
  int sum = early + late;
  second.wait();
  return sum;
}

struct Slot {
  int host[16];
  cl::Event read;
};

int eventKeptBesideItsMemory(const cl::Buffer &buf, int frames) {
  Slot slots[2];
  int sum = 0;
  for (int frame = 0; frame < frames; ++frame) {
    Slot &slot = slots[frame % 2];
    queue.enqueueReadBuffer(buf, CL_FALSE, 0, sizeof slot.host, slot.host, nullptr, &slot.read);
    slot.read.wait();
    sum += slot.host[0];
  }
  return sum;
}
