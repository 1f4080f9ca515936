// RUN: %check %s
// A fix names a type only where that name can be written.

#include "../Inputs/common.h"
#include <vector>

static void *newPairs(size_t n) {
  struct Pair {
    int key, value;
  };
  return new Pair[n];
}

void *localToAnotherFunction(cl_mem buf, size_t n) {
  void *pairs = newPairs(n);
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, pairs, 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'n' counts elements of 'Pair', which take '8 * n' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, n, pairs, 0, nullptr, nullptr));
  return pairs;
}

class Mesh {
  struct Vertex {
    float x, y;
  };

public:
  std::vector<Vertex> vertices;
};

void privateToAClass(cl_mem buf, Mesh &mesh) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, mesh.vertices.size(), mesh.vertices.data(), 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'mesh.vertices.size()' counts elements of 'Mesh::Vertex', which take '8 * mesh.vertices.size()' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, mesh.vertices.size() * sizeof(mesh.vertices[0]), mesh.vertices.data(), 0, nullptr, nullptr));
}

struct Point {
  float x, y;
};

void visibleEverywhere(cl_mem buf, std::vector<Point> &points) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, points.size(), points.data(), 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'points.size()' counts elements of 'Point', which take '8 * points.size()' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, points.size() * sizeof(Point), points.data(), 0, nullptr, nullptr));
}

namespace geometry {
struct Edge {
  int from, to;
};
struct Graph {
  std::vector<Edge> edges;
};
} // namespace geometry

void inAnotherNamespace(cl_mem buf, geometry::Graph &graph) {
  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, graph.edges.size(), graph.edges.data(), 0, nullptr, nullptr));
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 'graph.edges.size()' counts elements of 'geometry::Edge', which take '8 * graph.edges.size()' bytes [opencl-missing-sizeof]
  // CHECK-FIXES: {{^}}  TRY(clEnqueueReadBuffer(queue, buf, CL_TRUE, 0, graph.edges.size() * sizeof(geometry::Edge), graph.edges.data(), 0, nullptr, nullptr));
}
