// RUN: %check %s -- -std=c++17
// A table of kernels that is reordered or replaced keeps none of its first bindings.

#include "../Inputs/common.hpp"
#include <map>

static cl::Kernel make(const char *name) {
  return {newProgram("kernel void narrow(float by) {} kernel void wide(double by) {}"), name};
}

#define TABLE(Name, change)                        \
  struct Name {                                    \
    void load();                                   \
    void run(double by);                           \
    std::vector<cl::Kernel> k;                     \
  };                                               \
  void Name::load() {                              \
    k.clear();                                     \
    k.push_back(make("narrow"));                   \
    k.push_back(make("wide"));                     \
    change;                                        \
  }                                                \
  void Name::run(double by) { k[0].setArg(0, by); }

TABLE(Untouched, (void)0)
// CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
TABLE(Erased, k.erase(k.begin()))
TABLE(Reversed, std::reverse(k.begin(), k.end()))
TABLE(Inserted, k.insert(k.begin(), make("wide")))
TABLE(Swapped, std::swap(k[0], k[1]))
TABLE(Assigned, k = {make("wide")})

struct Renamed {
  void load();
  void widen();
  void run(double by);
  std::map<std::string, cl::Kernel> k;
  bool isWide = false;
};

void Renamed::load() { k["step"] = make("narrow"); }

void Renamed::widen() {
  auto found = k.find("step");
  found->second = make("wide");
  isWide = true;
}

void Renamed::run(double by) {
  if (isWide)
    k["step"].setArg(0, by);
}
