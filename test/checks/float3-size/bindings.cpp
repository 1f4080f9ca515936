// RUN: %check %s
// Three-component vectors sized as three scalars, in the C++ bindings.

#include "../Inputs/common.hpp"

#include <fstream>
#include <iterator>

void hostVectorType(const cl::Buffer &buf, std::vector<cl_float3> &points) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, points.size() * 3 * sizeof(float), points.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 12 bytes for each 'cl_float3', which takes 16 [opencl-float3-size]
}

void wholeVectors(const cl::Buffer &buf, std::vector<cl_float3> &points) {
  queue.enqueueReadBuffer(buf, CL_TRUE, 0, points.size() * sizeof(points[0]), points.data());
}

static const char *const Source = R"(
kernel void clear(global int3 *p) { p[get_global_id(0)] = 0; }
kernel void packed(global int *p) { vstore3((int3)(0), get_global_id(0), p); }
)";

void arraysOfThree(std::vector<std::array<int, 3>> &cells) {
  cl::Buffer buf(context, CL_MEM_COPY_HOST_PTR, cells.size() * sizeof(cells[0]), cells.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 12 bytes for each 'int3', which takes 16 [opencl-float3-size]
  cl::Kernel k(newProgram(Source), "clear");
  k.setArg(0, buf);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(cells.size()));
}

void arraysOfThreePacked(std::vector<std::array<int, 3>> &cells) {
  cl::Buffer buf(context, CL_MEM_COPY_HOST_PTR, cells.size() * sizeof(cells[0]), cells.data());
  cl::Kernel k(newProgram(Source), "packed");
  k.setArg(0, buf);
  queue.enqueueNDRangeKernel(k, cl::NullRange, cl::NDRange(cells.size()));
}

class Mesh {
public:
  explicit Mesh(size_t n);
  void flip();

private:
  size_t vertices;
  cl::Buffer normals;
  cl::Kernel kernel;
};

Mesh::Mesh(size_t n) : vertices(n) {
  normals = cl::Buffer(context, CL_MEM_READ_WRITE, n * 3 * sizeof(cl_float));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' allows 12 bytes for each 'float3', which takes 16 [opencl-float3-size]
  std::ifstream file("Inputs/normals.cl");
  std::string source((std::istreambuf_iterator<char>(file)), std::istreambuf_iterator<char>());
  kernel = cl::Kernel(newProgram(source), "flip");
}

void Mesh::flip() {
  kernel.setArg(0, normals);
  queue.enqueueNDRangeKernel(kernel, cl::NullRange, cl::NDRange(vertices));
}
