// RUN: %check %s
// Boost.Compute is a system header, so its findings are at the user's calls.

#define CL_TARGET_OPENCL_VERSION 120
#include <boost/compute/buffer.hpp>
#include <boost/compute/command_queue.hpp>
#include <boost/compute/kernel.hpp>
#include <boost/compute/program.hpp>
#include <vector>

namespace compute = boost::compute;

void upload(compute::context &context, compute::command_queue &queue) {
  std::vector<float> host(256);
  compute::buffer buffer(context, host.size() * sizeof(float));
  queue.enqueue_write_buffer(buffer, 0, host.size() * sizeof(float), host.data());
  queue.enqueue_write_buffer(buffer, 0, host.size(), host.data());
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: 'size' counts bytes, but 256 counts elements of 'float', which take 1024 bytes [opencl-missing-sizeof]
}

void configure(compute::context &context, double by) {
  compute::program program = compute::program::create_with_source("kernel void narrow(float by) {}", context);
  program.build();
  compute::kernel kernel(program, "narrow");
  kernel.set_arg(0, static_cast<float>(by));
  kernel.set_arg(0, by);
  // CHECK: :[[@LINE-1]]:{{[0-9]+}}: warning: parameter 'by' of kernel 'narrow' is 'float' of 4 bytes, but gets 'double' of 8 [opencl-kernel-arg]
}
