// Evaluates a kernel's body with the arguments and the range of one launch, to
// learn what it does with each parameter.

#ifndef OPENCL_TIDY_CHECKS_BINDING_KERNELMODEL_H
#define OPENCL_TIDY_CHECKS_BINDING_KERNELMODEL_H

#include "checks/binding/Kernels.h"
#include "checks/eval/Memory.h"
#include <array>

namespace ocltidy::binding {

using symbolic::Path;
using symbolic::Quantity;

/// What the host gives a kernel. Null quantities are unknown.
struct Launch {
  /// One number for each dimension; absent where the host passes no array.
  using Sizes = std::optional<std::array<Quantity, 3>>;
  struct Member {
    int64_t Offset;
    const ir::Type *Ty;
    eval::Value Holds;
  };
  struct Argument {
    eval::Value Holds;
    std::optional<int64_t> Bytes;
    /// Of a record or vector.
    llvm::ArrayRef<Member> Members;
    /// Of an image: its width, height and depth.
    std::array<Quantity, 3> Sides;
  };

  const KernelInfo &Kernel;
  Path Reached;
  /// Zero for a task, which has one work-item.
  Quantity Dimensions;
  Sizes GlobalSize, LocalSize, GlobalOffset;
  /// One for each parameter.
  llvm::SmallVector<Argument> Arguments;
};

/// One way in which a kernel touches memory during one launch.
struct Access {
  unsigned Param = 0;
  /// In bytes from the start of the argument's memory.
  Quantity Offset;
  const ir::Type *Ty = nullptr;
  uint64_t Bytes = 0;
  bool Writes = false;
  /// Whether it happens depends on data, or on something that was lost.
  bool DependsOnData = false;
  /// The host's path, the work-items' ranges and the kernel's guards.
  Path Reached;
  /// In the kernel's source; CompiledProgram::locate places it.
  ir::Location Loc;
  bool IsAtomic = false;
};

/// A read or write of an image. Its Offset is not used.
struct PixelAccess : Access {
  /// Null where unknown, and where a sampler decides what lies outside.
  std::array<Quantity, 3> Coordinates;
  /// Such as "read_imagef".
  llvm::StringRef Function;
};

/// An access, by a work-item's id, to an array that the kernel declares. Its
/// Param is not used.
struct ArrayAccess : Access {
  const eval::Object *Array = nullptr;
};

struct KernelRun {
  std::vector<Access> Accesses;
  std::vector<PixelAccess> Pixels;
  std::vector<ArrayAccess> Arrays;
  /// The parameters that go to a built-in whose accesses are not listed.
  llvm::SmallVector<unsigned, 0> HandedOn;
  /// Stands for get_global_id(d), which is 0, where the launch lacks d.
  std::array<Quantity, 3> MissingId;
  /// Every call and loop of the kernel was followed.
  bool Complete = false;
  /// What evaluating it cost.
  uint64_t Steps = 0;
};

/// Empty where a macro of unknown value could change what the kernel does.
std::optional<KernelRun> runKernel(const Launch &Given, eval::Universe &World,
                                   unsigned BudgetFactor);

} // namespace ocltidy::binding

#endif
