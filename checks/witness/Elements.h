// The program's types and data, in the terms that a witness has for them.

#ifndef OPENCL_TIDY_CHECKS_WITNESS_ELEMENTS_H
#define OPENCL_TIDY_CHECKS_WITNESS_ELEMENTS_H

#include "checks/witness/Numbers.h"
#include "llvm/Support/JSON.h"

namespace ocltidy::witness {

/// The size of \p Ty; 1 where it is null or has none.
int64_t sizeOf(const ir::Type *Ty);

/// The OpenCL C name of a scalar or vector; empty for any other type.
std::string exactName(const ir::Type *Ty);
/// The same, but a record goes by its first scalar and the rest by `uchar`.
std::string typeName(const ir::Type *Ty);

/// One scalar of a record.
struct Leaf {
  /// The record's member that holds it, and its position in that member.
  llvm::StringRef Member;
  unsigned Position = 0;
  int64_t Offset = 0;
  const ir::Type *Ty = nullptr;
};

/// The first few scalars of each member of \p Ty.
llvm::SmallVector<Leaf> leavesOf(const ir::Type &Ty);

/// The number in \p V, if it holds one.
std::optional<llvm::json::Value> scalar(const eval::Value &V, Numbers &Values);

/// The scalars that the \p Bytes of the host memory of \p Call hold at that
/// call. Empty unless they are few, all known and not all alike.
llvm::json::Array knownContents(const trace::Event &Call,
                                const trace::HostData &Host, int64_t Bytes,
                                const trace::Trace &Seen, Numbers &Values);

} // namespace ocltidy::witness

#endif
