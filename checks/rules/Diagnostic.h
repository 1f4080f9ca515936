// The parts of a diagnostic, as plain data that needs no parsed source.

#ifndef OPENCL_TIDY_CHECKS_RULES_DIAGNOSTIC_H
#define OPENCL_TIDY_CHECKS_RULES_DIAGNOSTIC_H

#include <cstdint>
#include <string>

namespace ocltidy {

enum class Severity : uint8_t {
  /// A plain discard of a status.
  Low,
  /// A leak, a stale or overwritten status, or undefined use that drivers
  /// commonly allow.
  Medium,
  /// A wrong result, a refused call or a memory error.
  High,
  Last = High,
};

struct Position {
  /// Absolute, without dot components.
  std::string File;
  /// Counted from 1; the column counts bytes.
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned Offset = 0;

  auto operator<=>(const Position &) const = default;
};

struct Note {
  Position At;
  std::string Message;
};

/// Replaces Length bytes at At.
struct Edit {
  Position At;
  unsigned Length = 0;
  std::string Text;

  bool operator==(const Edit &) const = default;
};

} // namespace ocltidy

#endif
