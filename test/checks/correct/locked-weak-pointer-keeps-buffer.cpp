// RUN: %check %s -- -std=c++20

// The pointer locked from the weak cache shares ownership, so resetting the first owner does
// not release the buffer.
#define CL_TARGET_OPENCL_VERSION 120
#include "Inputs/setup.h"
#include <memory>
#include <type_traits>

static const char *source =
    "kernel void iota(global int *out) { out[get_global_id(0)] = get_global_id(0); }";

struct Block : std::enable_shared_from_this<Block> {
  Block(Env env, size_t count) : mem(makeBuffer(env, count * sizeof(int))) {}
  Block(const Block &) = delete;
  ~Block() { CHECK(clReleaseMemObject(mem)); }
  cl_mem mem;
};

static int lastOf(Env env, cl_kernel kernel, cl_mem mem) {
  int host[64];
  CHECK(clSetKernelArg(kernel, 0, sizeof mem, &mem));
  launch(env, kernel, 64);
  CHECK(clEnqueueReadBuffer(env.queue, mem, CL_TRUE, 0, sizeof host, host, 0, nullptr, nullptr));
  return host[63];
}

int main() {
  Env env = openEnv();
  cl_kernel kernel = buildKernel(env, source, "iota");
  for (int pass = 0; pass < 3; pass++) {
    cl_mem raw = makeBuffer(env, 64 * sizeof(int));
    std::shared_ptr<std::remove_pointer_t<cl_mem>> owner(raw, clReleaseMemObject);
    std::weak_ptr<std::remove_pointer_t<cl_mem>> cache = owner;
    auto borrowed = cache.lock();
    owner.reset();
    EXPECT(lastOf(env, kernel, raw) == 63);

    auto block = std::make_shared<Block>(env, 64);
    Block *plain = block.get();
    std::shared_ptr<Block> pinned = plain->shared_from_this();
    block = nullptr;
    EXPECT(lastOf(env, kernel, plain->mem) == 63);
  }
  CHECK(clReleaseKernel(kernel));
  closeEnv(env);
}
