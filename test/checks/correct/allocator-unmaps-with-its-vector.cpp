// RUN: %check %s -- -std=c++20

// The vector's storage is the mapped buffer, and its memory resource unmaps it when the vector
// dies, before the kernel writes the buffer.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <memory_resource>
#include <new>
#include <vector>

static const char *source = "kernel void twice(global int *p) { p[get_global_id(0)] *= 2; }";

struct MappedOnce : std::pmr::memory_resource {
  MappedOnce(cl_command_queue queue, cl_mem buffer, size_t bytes)
      : queue(queue), buffer(buffer), room(bytes) {
    cl_int err;
    mapped = clEnqueueMapBuffer(queue, buffer, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0,
                                nullptr, nullptr, &err);
    CHECK(err);
  }
  void *do_allocate(size_t bytes, size_t) override {
    if (bytes > room)
      throw std::bad_alloc();
    room = 0;
    return mapped;
  }
  void do_deallocate(void *data, size_t, size_t) override {
    CHECK(clEnqueueUnmapMemObject(queue, buffer, data, 0, nullptr, nullptr));
  }
  bool do_is_equal(const memory_resource &other) const noexcept override { return this == &other; }
  cl_command_queue queue;
  cl_mem buffer;
  size_t room;
  void *mapped;
};

int main() {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "twice");
  int host[32];
  cl_mem buffer = makeBuffer(env, sizeof host);
  MappedOnce resource(env.queue, buffer, sizeof host);
  {
    std::pmr::vector<int> input(32, 7, &resource);
    input.back() = 21;
  }
  CHECK(clSetKernelArg(kernel, 0, sizeof buffer, &buffer));
  launch(env, kernel, 32);
  CHECK(clEnqueueReadBuffer(env.queue, buffer, CL_TRUE, 0, sizeof host, host, 0, nullptr, nullptr));
  EXPECT(host[0] == 14 && host[31] == 42);
  CHECK(clReleaseMemObject(buffer));
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
}
