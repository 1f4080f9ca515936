// Turns the addresses of calls into source lines, with libdw.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_SOURCELINES_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_SOURCELINES_H

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace ocltidy::verify {

struct CodeAddress {
  /// The path of an executable or a library.
  std::string_view Module;
  uintptr_t Offset = 0;
};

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

  /// \p Callers is a stack, innermost first, that ends in a call of \p Called.
  SourceStack resolve(std::span<const CodeAddress> Callers,
                      std::string_view Called);

private:
  class Module;
  std::map<std::string, std::unique_ptr<Module>> Modules;
};

} // namespace ocltidy::verify

#endif
