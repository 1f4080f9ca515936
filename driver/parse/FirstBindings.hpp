// Stands in for <CL/cl.hpp>, the C++ bindings for OpenCL 1.1 and 1.2, on top of
// today's. It is only ever parsed.

#pragma once
#ifndef CL_HPP_TARGET_OPENCL_VERSION
#define CL_HPP_TARGET_OPENCL_VERSION 120
#endif
#ifndef CL_HPP_MINIMUM_OPENCL_VERSION
#define CL_HPP_MINIMUM_OPENCL_VERSION 100
#endif
#define CL_HPP_CL_1_2_DEFAULT_BUILD
#define CL_HPP_ENABLE_PROGRAM_CONSTRUCTION_FROM_ARRAY_COMPATIBILITY
#define CL_HPP_NO_STD_ARRAY
#define CL_HPP_NO_STD_STRING
#define CL_HPP_NO_STD_VECTOR

// Included first, the C headers keep their own version, and the others escape
// the macros below.
#include <CL/opencl.h>
#include <array>
#include <cstring>
#include <functional>
#include <iterator>
#include <limits>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

namespace cl {
// Aliases would be ambiguous after 'using namespace' of both cl and std.
using std::array;
using std::string;
#if defined(__NO_STD_VECTOR) && CL_HPP_TARGET_OPENCL_VERSION < 200
template <class T, unsigned Capacity = 10> using vector = std::vector<T>;
#else
using std::vector;
#endif
class CommandQueue;
class NDRange;
class KernelFunctor;
typedef KernelFunctor BoundKernel;
} // namespace cl

// Today's functor gives up its name, and Kernel gets its lost members back
// beside its default constructor.
#define KernelFunctor TypedKernelFunctor
#define Kernel(...) OCLTIDY_MEMBERS##__VA_OPT__(_NOT) Kernel(__VA_ARGS__)
#define OCLTIDY_MEMBERS_NOT
#define OCLTIDY_MEMBERS                                                        \
  cl_int setArg(cl_uint index, const cl_mem &value);                           \
  cl_int setArg(cl_uint index, const cl_sampler &value);                       \
  BoundKernel bind(const CommandQueue &, const NDRange &, const NDRange &);    \
  BoundKernel bind(const CommandQueue &, const NDRange &, const NDRange &,     \
                   const NDRange &);
// Handles converted silently, and this query had another type.
#define explicit
#pragma push_macro("CL_PROGRAM_BINARIES")
#undef CL_PROGRAM_BINARIES
#define CL_PROGRAM_BINARIES 0
#include <CL/opencl.hpp>
#pragma pop_macro("CL_PROGRAM_BINARIES")
#undef explicit
#undef Kernel
#undef KernelFunctor

#ifndef VECTOR_CLASS
#define VECTOR_CLASS std::vector
#endif

namespace cl {

using compatibility::make_kernel;
typedef std::string STRING_CLASS;

template <>
struct detail::param_traits<detail::cl_program_info, CL_PROGRAM_BINARIES> {
  typedef std::vector<char *> param_type;
};

inline LocalSpaceArg __local(::size_t size) { return Local(size); }

template <int N> struct size_t : std::array<::size_t, N> {
  size_t() : std::array<::size_t, N>() {}
  size_t(const std::array<::size_t, N> &all) : std::array<::size_t, N>(all) {}
  void push_back(::size_t value) { (*this)[used_++] = value; }
  operator ::size_t *() { return this->data(); }
  operator const ::size_t *() const { return this->data(); }
  int used_ = 0;
};

class KernelFunctor {
  Kernel kernel_;
  CommandQueue queue_;
  NDRange offset_, global_, local_;
  cl_int err_ = CL_SUCCESS;

  // The original takes a list of events last, and does not wait for them.
  void set(cl_uint, const std::vector<Event> * = nullptr) {}
  template <class T, class... Ts>
  auto set(cl_uint index, const T &value, const Ts &...rest)
      -> decltype(void(kernel_.setArg(index, value))) {
    kernel_.setArg(index, value);
    set(index + 1, rest...);
  }

public:
  KernelFunctor() {}
  KernelFunctor(const Kernel &kernel, const CommandQueue &queue,
                const NDRange &offset, const NDRange &global,
                const NDRange &local)
      : kernel_(kernel), queue_(queue), offset_(offset), global_(global),
        local_(local) {}
  cl_int getError() { return err_; }
  template <class... Ts> Event operator()(const Ts &...args) {
    Event event;
    set(0, args...);
    err_ = queue_.enqueueNDRangeKernel(kernel_, offset_, global_, local_,
                                       nullptr, &event);
    return event;
  }
};

inline KernelFunctor Kernel::bind(const CommandQueue &queue,
                                  const NDRange &offset, const NDRange &global,
                                  const NDRange &local) {
  return KernelFunctor(*this, queue, offset, global, local);
}

inline KernelFunctor Kernel::bind(const CommandQueue &queue,
                                  const NDRange &global, const NDRange &local) {
  return KernelFunctor(*this, queue, NullRange, global, local);
}

} // namespace cl
