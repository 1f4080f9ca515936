// What each OpenCL function does, and the role of each of its parameters.

#ifndef OPENCL_TIDY_CHECKS_API_FUNCTIONS_H
#define OPENCL_TIDY_CHECKS_API_FUNCTIONS_H

#include "checks/ir/Module.h"
#include "spec/Operation.h"
#include "llvm/ADT/SmallVector.h"
#include <optional>

namespace ocltidy::api {

using spec::Operation;

/// Where a call has two sides, the plain role is the source or the device and
/// the role that ends in 2 is the destination or the host.
enum class Role : uint8_t {
  None,
  Queue,
  /// What is retained, released, adopted or asked about.
  Object,
  Memory,
  Memory2,
  Host,
  Host2,
  /// The bindings: the iterator that ends the data at Host.
  HostEnd,
  Offset,
  Offset2,
  Size,
  Origin,
  Origin2,
  Region,
  RowPitch,
  SlicePitch,
  RowPitch2,
  SlicePitch2,
  Flags,
  Blocking,
  Pattern,
  PatternSize,
  SubRegion,
  Format,
  Descriptor,
  Width,
  Height,
  Depth,
  Program,
  Count,
  Source,
  Lengths,
  Options,
  /// The bindings: a flag that asks for a build, a retain or the host's memory.
  Switch,
  ReadOnly,
  Name,
  Kernel,
  Kernels,
  Index,
  /// The bindings: an argument or a result, passed with its type.
  Typed,
  WorkDim,
  GlobalOffset,
  GlobalSize,
  LocalSize,
  QueryName,
  WaitCount,
  WaitList,
  EventOut,
  Status,
};

struct Parameter {
  Role Is = Role::None;
  /// As the specification or the bindings name it.
  llvm::StringRef Name;
};

struct Function {
  /// Of the C function that does the work.
  llvm::StringRef Name;
  Operation Does = Operation::Other;
  llvm::SmallVector<Parameter, 8> Params;
  /// The kind of object that it returns, retains or releases.
  ir::HandleKind Handle = ir::HandleKind::None;
  /// Whether Memory and Memory2 are images, which count in pixels.
  bool Image = false;
  bool Image2 = false;
  bool Binding = false;
  /// The result is the status.
  bool ReturnsStatus = false;
  /// Parameters that a described wrapper always gives the same number.
  llvm::SmallVector<std::pair<Parameter, int64_t>, 0> Constants;
  /// Known from a description, so its result may be anything.
  bool Described = false;
  /// An extension's function, of which only the common parameters are known.
  bool Extension = false;

  std::optional<unsigned> position(Role Wanted) const;
  /// Whether it may lead to a wait that no call shows, as polling does.
  bool mayHideWait() const;
  /// Whether it only adds its command to a command buffer.
  bool onlyRecords() const { return Name.starts_with("clCommand"); }
  /// Whether it may store through its parameter \p Index.
  bool mayWrite(size_t Index) const;
};

/// The role that a parameter of this name usually has.
Role roleNamed(llvm::StringRef Name);

/// The C function of that name, or null. \p Arity chooses among its versions.
const Function *findFunction(llvm::StringRef Name, size_t Arity = 0);

/// The C function that \p Name spells behind a prefix or suffix, or null.
const Function *findDisguised(llvm::StringRef Name);

/// Whether \p Target can take the arguments of \p Api.
bool hasSignatureOf(const ir::Callee &Target, const Function &Api);

/// An extension function or a member of the C++ bindings, by the names of its
/// parameters. Empty for one that makes no OpenCL call.
std::optional<Function> describeLibraryCall(const ir::Callee &Target);

} // namespace ocltidy::api

#endif
