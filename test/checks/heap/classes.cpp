// RUN: %check %s -- -std=c++17
// Kernels and buffers that one method sets up and another uses.

#include "../Inputs/common.hpp"
#include <map>
#include <unordered_map>

static const char *const Source = "kernel void narrow(float by) {} kernel void wide(double by) {}";

class Registry {
public:
  void load();
  void configure(double by);

private:
  std::map<std::string, cl::Kernel> kernels;
};

void Registry::load() {
  cl::Program program = newProgram(Source);
  kernels["narrow"] = cl::Kernel(program, "narrow");
  kernels["wide"] = cl::Kernel(program, "wide");
}

void Registry::configure(double by) {
  kernels["wide"].setArg(0, by);
  kernels["narrow"].setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

class Cache {
public:
  cl::Kernel &get(const std::string &name) {
    auto found = made.find(name);
    if (found == made.end())
      found = made.emplace(name, cl::Kernel(newProgram(Source), name.c_str())).first;
    return found->second;
  }

private:
  std::unordered_map<std::string, cl::Kernel> made;
};

void lazilyFilled(Cache &cache, double by) {
  cache.get("wide").setArg(0, by);
  cache.get("narrow").setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

struct Stage {
  virtual ~Stage() = default;
  virtual void prepare() = 0;
  virtual void run(double by) = 0;
};

struct Narrow : Stage {
  void prepare() override;
  void run(double by) override;
  cl::Kernel kernel;
};

void Narrow::prepare() { kernel = cl::Kernel(newProgram(Source), "narrow"); }

void Narrow::run(double by) {
  kernel.setArg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}

// Two builds agree on all but the type that the pointer points to.
struct Scaler {
  cl::Kernel kernel;
};

static const char *const Generic = "kernel void scale(global REAL *data, int n) {}";

void makeSingle(Scaler &s) { s.kernel = cl::Kernel(newProgram(Generic, "-DREAL=float"), "scale"); }
void makeDouble(Scaler &s) { s.kernel = cl::Kernel(newProgram(Generic, "-DREAL=double"), "scale"); }

void scale(Scaler &s, size_t n) {
  cl::Buffer data(context, CL_MEM_READ_WRITE, n * sizeof(double));
  s.kernel.setArg(0, data);
  s.kernel.setArg(1, n);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'n' of kernel 'scale' is 'int' of 4 bytes, but gets 'size_t' of 8 [opencl-kernel-arg]
}

template <typename T> class DeviceArray {
public:
  explicit DeviceArray(size_t count) : count(count),
    memory(context, CL_MEM_READ_WRITE, count) {}
    // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'count' (400) counts elements of 'float', which take 1600 bytes [opencl-missing-sizeof]
  void put(const T *host) { queue.enqueueWriteBuffer(memory, CL_TRUE, 0, count * sizeof(T), host); }

private:
  size_t count;
  cl::Buffer memory;
};

void typedWrapper(const float *host) {
  DeviceArray<float> heights(400);
  heights.put(host);
}
