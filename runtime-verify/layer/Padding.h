// Puts guard bytes behind the buffers that findings name, and keeps the program
// from noticing: sizes, flags and bounds errors stay as they were.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_PADDING_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_PADDING_H

#include "runtime-verify/layer/Sites.h"

#include <map>
#include <memory>

namespace ocltidy::verify {

struct PaddedBuffer {
  cl_context Context;
  cl_mem Handle;
  /// As the program asked.
  cl_mem_flags Flags;
  size_t Size;
  size_t Guard;
  /// The creations that it matched.
  std::vector<Hit> Owners;
  /// Whether guard bytes were found changed.
  std::atomic<bool> Overrun = false;
};

class Padding {
public:
  static constexpr char GuardByte = '\xA5';

  /// Whether calls of \p F can make, bind or betray a padded buffer.
  static bool concerns(const Function &F);

  /// Makes the call, in whatever form padded buffers need.
  void invoke(Call &C, std::span<const Hit> Hits);
  /// Whether any buffer was padded so far.
  bool inUse() const { return InUse; }
  std::shared_ptr<PaddedBuffer> find(cl_mem Handle);
  /// By the argument's index.
  std::map<size_t, std::shared_ptr<PaddedBuffer>> argumentsOf(cl_kernel Kernel);

private:
  void create(Call &C, std::span<const Hit> Hits);
  void transfer(Call &C);
  void correctAnswer(const Call &C);
  void noteArguments(const Call &C);

  /// Never held across a call of the driver, whose callbacks take it.
  std::mutex Lock;
  std::atomic<bool> InUse = false;
  std::map<cl_mem, std::shared_ptr<PaddedBuffer>> Buffers;
  std::map<cl_kernel, std::map<size_t, std::weak_ptr<PaddedBuffer>>> Arguments;
};

} // namespace ocltidy::verify

#endif
