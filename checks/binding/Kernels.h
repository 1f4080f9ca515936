// Kernels and their programs, once their OpenCL C source has been parsed.

#ifndef OPENCL_TIDY_CHECKS_BINDING_KERNELS_H
#define OPENCL_TIDY_CHECKS_BINDING_KERNELS_H

#include "checks/binding/KernelFiles.h"
#include "checks/binding/KernelSummary.h"
#include "checks/eval/Value.h"
#include "checks/ir/KernelCompiler.h"
#include "checks/summary/Summaries.h"
#include <map>

namespace ocltidy::binding {

/// A place that a note can point to.
struct SourcePlace {
  std::string File;
  unsigned Line = 0, Column = 0, Offset = 0;
};

struct CompiledProgram {
  /// A run of the program's text, and where it comes from.
  struct Segment {
    size_t Begin = 0;
    /// A kernel file; or else the host's string literal, if any.
    std::string File;
    ir::Location Literal;
    /// The bytes of File that the text leaves out at its start.
    unsigned Skipped = 0;
  };

  std::string Text;
  std::vector<Segment> Segments;
  /// The options that a replay needs.
  std::string Options;
  /// Built as OpenCL C 2.0 or later, or maybe so.
  bool MayBeNonUniform = false;
  ir::KernelProgram Parsed;
  /// Null when the source does not parse.
  std::unique_ptr<program::Program> Linked;
  std::unique_ptr<summary::Summaries> Summaries;
  KernelFiles *Files = nullptr;

  /// Where the user wrote what is at \p Loc in the parsed source.
  SourcePlace locate(const ir::Location &Loc) const;
  /// Where the user wrote what Parsed has as its fault.
  SourcePlace locateFault() const;
  std::vector<const program::FunctionInfo *> kernels() const;
};

struct KernelInfo {
  std::string Name;
  const CompiledProgram *Program = nullptr;
  /// Null when the kernel is unbound.
  const program::FunctionInfo *Function = nullptr;
  std::string WhyUnbound;
  /// The program is known and surely has no kernel of this name.
  bool Missing = false;
  /// Its source could not be followed, and only its name leads to Function.
  bool ByName = false;
  /// Function is one of several definitions, which agree only on the signature.
  bool HasOtherBodies = false;
  /// What its several builds agree on, where their parameters differ.
  std::vector<ir::Variable> CommonParams;

  llvm::ArrayRef<ir::Variable> params() const {
    return Function && CommonParams.empty() ? Function->Code->params()
                                            : llvm::ArrayRef(CommonParams);
  }
  /// Whether arguments that suit one kernel suit the other.
  bool hasSignatureOf(const KernelInfo &Other) const;
  bool agreesOn(size_t Index, const KernelInfo &Other) const;
  /// Of a kernel that is bound.
  const KernelSummary &summary() const;

  mutable std::optional<KernelSummary> Summarised;
};

} // namespace ocltidy::binding

#endif
