// Turns the return addresses of this process into source lines, with libdw.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SOURCELINES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_LAYER_SOURCELINES_H

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace ocltidy::verify {

struct SourceLine {
  std::string File;
  unsigned Line = 0;
};

struct SourceStack {
  /// From the OpenCL call outwards, with inlined functions and tail calls.
  std::vector<SourceLine> Lines;
  /// Whether the line of the call itself is missing.
  bool Unlocated = false;
};

/// Not thread-safe.
class SourceLines {
public:
  SourceLines();
  ~SourceLines();

  /// \p Returns is a stack, innermost first, that ends in a call of \p Called.
  SourceStack resolve(std::span<const uintptr_t> Returns,
                      std::string_view Called);

private:
  class Module;
  std::map<std::string, std::unique_ptr<Module>> Modules;
};

} // namespace ocltidy::verify

#endif
