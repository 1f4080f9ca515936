// What the checks report. Plain data: showing it needs no parsed source.

#ifndef OPENCL_TIDY_CHECKS_REPORT_REPORT_H
#define OPENCL_TIDY_CHECKS_REPORT_REPORT_H

#include "checks/rules/Diagnostic.h"
#include <string>
#include <vector>

namespace ocltidy {

/// A stretch of bytes.
struct ByteRange {
  uint64_t Begin = 0, End = 0;

  bool empty() const { return Begin == End; }
};

/// The numbers of a finding about sizes, for a drawing.
struct Footprint {
  /// Such as "'totals'"; empty where there is nothing to draw.
  std::string Memory;
  uint64_t Size = 0;
  ByteRange Touched;
  /// What the right number would touch; may be empty.
  ByteRange Meant;
  /// The numbers depend on inputs, for which values were chosen.
  bool IsExample = false;
};

struct Finding {
  std::string Check;
  Position At;
  std::string Message;
  std::vector<Note> Notes;
  /// To be applied together or not at all.
  std::vector<Edit> Fix;
  /// A JSON object for opencl-verify; empty when none was asked for.
  std::string Witness;
  Severity Level = Severity::High;
  /// The function that loses a status; empty for other findings.
  std::string Function;
  Footprint Bytes;
};

/// A kernel that the program creates.
struct KernelBinding {
  /// Empty when the name is not known.
  std::string Name;
  Position At;
  /// Empty when the kernel is bound to its source.
  std::string WhyUnbound;
};

/// An entry point whose evaluation ran out of budget, or a kernel's at a
/// launch.
struct CutShort {
  std::string Function;
  /// Of the function, or of the launch.
  Position At;
  /// The first code that was left out; its file is empty if that is not known.
  Position From;
  bool IsKernel = false;
};

/// An OpenCL call, or a call of another file's wrapper.
struct CallSite {
  Position At;
  std::string Callee;
};

/// What coverage counts.
enum class CallKind : uint8_t { Argument, Launch, Transfer, Last = Transfer };

/// One argument, launch or transfer, as the user's code writes it.
struct CheckedCall {
  CallKind Kind = CallKind::Argument;
  /// The call that supplies the values, which may be of a wrapper.
  Position At;
  /// The OpenCL call that it comes to.
  Position Made;
  /// Tells apart the arguments that one call sets; 0 if it sets one.
  unsigned Part = 0;
  /// With the remedy; empty when it was checked.
  std::string WhyUnchecked;
  /// No evaluation came by.
  bool IsUnreached = false;
};

/// A line of the ProgramFiles option whose left side matches a call.
struct UsedEntry {
  std::string Where;
  /// Each pattern on its right side matches a file.
  bool HasFiles = false;
};

/// A function that has been judged.
struct CoveredFunction {
  /// An index of Request::Sources.
  unsigned Source = 0;
  std::string Key;
};

/// A function that uses OpenCL.
struct InferredWrapper {
  std::string Name;
  /// For the Wrappers option; empty if it stands for no one call.
  std::string Line;
};

struct Report {
  /// Ordered by file and offset, with precedence already settled.
  std::vector<Finding> Findings;
  std::vector<CallSite> Calls;
  std::vector<KernelBinding> Kernels;
  std::vector<CutShort> Unfinished;
  std::vector<CheckedCall> Checked;
  std::vector<UsedEntry> UsedEntries;
  std::vector<CoveredFunction> Covered;
  std::vector<InferredWrapper> InferredWrappers;
  /// Whose change would make it stale, as far as the driver keeps track.
  std::vector<std::string> FilesRead;
  /// The stage that was asked for, as text.
  std::string Dump;
};

} // namespace ocltidy

#endif
