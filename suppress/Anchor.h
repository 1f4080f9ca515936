// What identifies a line while the code around it changes.

#ifndef OPENCL_TIDY_SUPPRESS_ANCHOR_H
#define OPENCL_TIDY_SUPPRESS_ANCHOR_H

#include <string>
#include <string_view>

namespace ocltidy::suppress {

/// Baselines store these, so their computation is part of that format.
struct Anchor {
  /// The start of the flagged line, with each run of white space as one space.
  std::string Code;
  /// A hash of the lines before and after, which tells equal lines apart.
  std::string Context;
};

Anchor anchorAt(std::string_view Text, size_t Offset);

/// Equal for findings that differ only in their line number and spacing.
std::string identity(std::string_view File, std::string_view Check,
                     std::string_view Code);

/// Sixteen hexadecimal digits.
std::string hash(std::string_view Text);

/// Where the line that holds \p Offset begins, after any byte-order mark.
size_t lineStart(std::string_view Text, size_t Offset);
/// Where the line after that of \p Offset begins, or would.
size_t nextLine(std::string_view Text, size_t Offset);
/// Where line \p Line, counted from 1, begins.
size_t offsetOfLine(std::string_view Text, unsigned Line);
std::string withoutSpaces(std::string_view Text);

} // namespace ocltidy::suppress

#endif
