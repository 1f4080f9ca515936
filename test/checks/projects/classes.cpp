// RUN: %check %s
// Classes and containers around the C API.

#include "../Inputs/common.h"
#include <map>
#include <vector>

static const char *Source = "kernel void gain(float by) {}";

struct Stage {
  virtual ~Stage() = default;
  virtual void bind(cl_kernel kernel) = 0;
};

struct Gain : Stage {
  int by = 2;
  void bind(cl_kernel kernel) override { SET_ARG(kernel, 0, by); }
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'gain' is 'float', but gets 'int' [opencl-kernel-arg]
};

void virtualCallOnKnownObject() {
  Gain gain;
  Stage &stage = gain;
  cl_kernel kernel = newKernel(Source, "gain");
  stage.bind(kernel);
  clReleaseKernel(kernel);
}

struct Cache {
  std::map<int, cl_kernel> kernels;
  cl_kernel get(int key) {
    if (kernels.count(key))
      return kernels[key];
    return kernels[key] = newKernel(Source, "gain");
  }
};

void cachedKernelKeepsItsArguments(Cache &cache, float by) {
  size_t items = 1;
  SET_ARG(cache.get(0), 0, by);
  TRY(clEnqueueNDRangeKernel(queue, cache.get(0), 1, nullptr, &items, nullptr, 0, nullptr, nullptr));
}

void movedVectorLivesOn(cl_mem buffer) {
  std::vector<std::vector<int>> kept;
  {
    std::vector<int> chunk(64);
    TRY(clEnqueueWriteBuffer(queue, buffer, CL_FALSE, 0, 64 * sizeof(int), chunk.data(), 0, nullptr, nullptr));
    kept.push_back(std::move(chunk));
  }
  TRY(clFinish(queue));
}

struct Owner {
  cl_mem buffer = newBuffer(64);
  ~Owner() { clReleaseMemObject(buffer); }
};

void ownersReleaseInEveryPass(int frames) {
  for (int i = 0; i < frames; i++) {
    Owner one, two[2];
  }
}
