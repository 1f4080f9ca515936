// RUN: %check %s -- -std=c++17
// An algorithm's callable sees the first element, and what it yields is kept.

#include "../Inputs/common.hpp"
#include <algorithm>

static std::vector<cl::Kernel> narrow() {
  std::vector<cl::Kernel> kernels;
  kernels.push_back({newProgram("kernel void narrow(float by) {}"), "narrow"});
  return kernels;
}

void through_all_of(double by) {
  std::vector<cl::Kernel> kernels = narrow();
  (void)std::all_of(kernels.begin(), kernels.end(), [&](cl::Kernel &kernel) {
    return kernel.setArg(0, by) == CL_SUCCESS;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void through_any_of(double by) {
  std::vector<cl::Kernel> kernels = narrow();
  (void)std::any_of(kernels.begin(), kernels.end(), [&](cl::Kernel &kernel) {
    return kernel.setArg(0, by) == CL_SUCCESS;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void through_none_of(double by) {
  std::vector<cl::Kernel> kernels = narrow();
  (void)std::none_of(kernels.begin(), kernels.end(), [&](cl::Kernel &kernel) {
    return kernel.setArg(0, by) == CL_SUCCESS;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void through_find_if(double by) {
  std::vector<cl::Kernel> kernels = narrow();
  (void)std::find_if(kernels.begin(), kernels.end(), [&](cl::Kernel &kernel) {
    return kernel.setArg(0, by) == CL_SUCCESS;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void through_count_if(double by) {
  std::vector<cl::Kernel> kernels = narrow();
  (void)std::count_if(kernels.begin(), kernels.end(), [&](cl::Kernel &kernel) {
    return kernel.setArg(0, by) == CL_SUCCESS;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void through_remove_if(double by) {
  std::vector<cl::Kernel> kernels = narrow();
  (void)std::remove_if(kernels.begin(), kernels.end(), [&](cl::Kernel &kernel) {
    return kernel.setArg(0, by) == CL_SUCCESS;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void through_copy_if(double by, cl::Kernel *kept) {
  std::vector<cl::Kernel> kernels = narrow();
  (void)std::copy_if(kernels.begin(), kernels.end(), kept, [&](cl::Kernel &kernel) {
    return kernel.setArg(0, by) == CL_SUCCESS;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void through_transform(double by, bool *done) {
  std::vector<cl::Kernel> kernels = narrow();
  (void)std::transform(kernels.begin(), kernels.end(), done, [&](cl::Kernel &kernel) {
    return kernel.setArg(0, by) == CL_SUCCESS;
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

void through_generate(double by) {
  cl::Kernel kernel = narrow()[0];
  cl_int statuses[2];
  std::generate(statuses, statuses + 2, [&] {
    return kernel.setArg(0, by);
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
  });
}

static cl_mem newHandle(cl_context in, size_t size) {
  cl_mem made = clCreateBuffer(in, CL_MEM_READ_WRITE, size, nullptr, nullptr);
  if (!made)
    abort();
  return made;
}

void handlesAreNotLeaked(cl_context in) {
  for (int pass = 0; pass < 100; ++pass) {
    size_t sizes[2] = {16, 32};
    cl_mem mapped[2], generated[2];
    std::transform(sizes, sizes + 2, mapped, [&](size_t size) { return newHandle(in, size); });
    std::generate(generated, generated + 2, [&] { return newHandle(in, 16); });
    for (int i = 0; i < 2; ++i) {
      clReleaseMemObject(mapped[i]);
      clReleaseMemObject(generated[i]);
    }
  }
}

struct Block {
  cl_mem memory;
  size_t size;
};

void recordsAreNotLeaked(cl_context in) {
  for (int pass = 0; pass < 100; ++pass) {
    Block blocks[2];
    std::generate(blocks, blocks + 2, [&] { return Block{newHandle(in, 16), 16}; });
    for (Block &block : blocks)
      clReleaseMemObject(block.memory);
  }
}

void wrappersAreNotLeaked(cl::Context &in) {
  for (int pass = 0; pass < 100; ++pass) {
    std::vector<cl::Buffer> buffers(2);
    std::generate(buffers.begin(), buffers.end(), [&] { return cl::Buffer(in, CL_MEM_READ_WRITE, 16); });
  }
}

void releasedOnce(cl_context in) {
  cl_mem handles[2] = {newHandle(in, 16), newHandle(in, 16)};
  (void)std::count_if(handles, handles + 2, [](cl_mem handle) { return clReleaseMemObject(handle) == CL_SUCCESS; });
}
