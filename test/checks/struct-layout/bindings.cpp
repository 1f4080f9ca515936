// RUN: %check %s
// Record layouts in the C++ bindings.

#include "../Inputs/common.hpp"

static const char *const Source = R"(
typedef struct { float2 at; float radius; } Disc;
kernel void grow(global Disc *p) { p[get_global_id(0)].radius += 1; }
kernel void one(Disc d) {}
)";

template <typename T> struct Disc { T x, y, radius; };
struct alignas(8) AlignedDisc { float x, y, radius; };
struct Point { cl_float2 at; };
struct DerivedDisc : Point { float radius; };
struct VirtualDisc {
  virtual ~VirtualDisc();
  cl_float2 at;
  float radius;
};

void missingTailPadding(std::vector<Disc<float>> &host) {
  host[0].radius = 1;
  cl::Buffer buf(context, host.begin(), host.end(), false);
  cl::Kernel k(newProgram(Source), "grow");
  k.setArg(0, buf);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'Disc<float>' takes 12 bytes on the host but 16 in the kernel [opencl-struct-layout]
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(host.size()));
}

void aligned(std::vector<AlignedDisc> &host) {
  cl::Buffer buf(context, host.begin(), host.end(), false);
  cl::Kernel k(newProgram(Source), "grow");
  k.setArg(0, buf);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(host.size()));
}

void widerTemplateArgument(const Disc<double> &disc) {
  cl::Kernel k(newProgram(Source), "one");
  k.setArg(0, disc);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: field 'radius' of 'Disc<double>' is at offset 16 on the host but 8 in the kernel [opencl-struct-layout]
}

void fieldsOfBase(const DerivedDisc &disc) {
  cl::Kernel k(newProgram(Source), "one");
  k.setArg(0, disc);
}

void hiddenPointer(const VirtualDisc &disc) {
  cl::Kernel k(newProgram(Source), "one");
  k.setArg(0, sizeof disc, &disc);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: field 'at' of 'VirtualDisc' is at offset 8 on the host but 0 in the kernel [opencl-struct-layout]
}
