// Loads libdw when a source line is first wanted. Linked, it and its four
// libraries would slow down every symbol lookup of the watched program.

#ifndef OPENCL_TIDY_RUNTIME_VERIFY_TRACE_LIBDW_H
#define OPENCL_TIDY_RUNTIME_VERIFY_TRACE_LIBDW_H

#include <elfutils/libdw.h>

namespace ocltidy::verify {

// clang-format off
#define LIBDW_FUNCTIONS(X) \
  X(attr) X(begin) X(child) X(diename) X(end) X(filesrc) X(formaddr) \
  X(formref_die) X(formstring) X(formudata) X(get_units) X(getsrc_die) \
  X(getsrcfiles) X(hasattr) X(haschildren) X(haspc) X(lineno) X(linesrc) \
  X(siblingof) X(tag)
// clang-format on

/// The members are named as libdw's functions are, without the "dwarf_".
struct Libdw {
  // NOLINTBEGIN(bugprone-macro-parentheses,readability-identifier-naming)
#define MEMBER(Name) decltype(&dwarf_##Name) Name = nullptr;
  LIBDW_FUNCTIONS(MEMBER)
#undef MEMBER
  // NOLINTEND(bugprone-macro-parentheses,readability-identifier-naming)
};

/// All null, after a warning, if the library is not installed.
const Libdw &libdw();

} // namespace ocltidy::verify

#endif
