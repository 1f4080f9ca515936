// RUN: %check %s
// Events in the C++ bindings.

#include "../Inputs/common.hpp"

void neverProduced(const cl::Kernel &k) {
  cl::Event done;
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64));
  done.wait();
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: this waits for an event that no call has produced [opencl-event-wait-list]
}

void produced(const cl::Kernel &k) {
  cl::Event done;
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(64), cl::NullRange, nullptr, &done);
  done.wait();
}

void copiedBeforeItIsProduced() {
  cl::Event done;
  std::vector<cl::Event> list{done};
  queue.enqueueMarkerWithWaitList(nullptr, &done);
  queue.enqueueBarrierWithWaitList(&list);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 0 of 'events' is an event that no call has produced [opencl-event-wait-list]
}

void copiedAfterItIsProduced() {
  cl::Event done;
  queue.enqueueMarkerWithWaitList(nullptr, &done);
  std::vector<cl::Event> list{done};
  queue.enqueueBarrierWithWaitList(&list);
}

void sizedAndThenAppended(const cl::Event &done) {
  std::vector<cl::Event> list(1);
  list.push_back(done);
  cl::Event::waitForEvents(list);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: entry 0 of 'events' is an event that no call has produced [opencl-event-wait-list]
}

// The bindings pass a null list for an empty vector.
void emptyList() {
  std::vector<cl::Event> list;
  queue.enqueueBarrierWithWaitList(&list);
}
