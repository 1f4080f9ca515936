// Accounts for code that is not followed, by forgetting what it may write.

#ifndef OPENCL_TIDY_CHECKS_EVAL_HAVOC_H
#define OPENCL_TIDY_CHECKS_EVAL_HAVOC_H

#include "checks/eval/Part.h"
#include "llvm/ADT/DenseSet.h"
#include <map>

namespace ocltidy::eval {

enum class Reach : uint8_t { Reads, Writes, UsesOpenCL };

class Havoc : public Part {
public:
  using Part::Part;

  /// Does what any function of that signature might do.
  Value unknownCall(Invocation &Call, const FunctionInfo *Body);
  void escape(const Value &V, Reach How, llvm::DenseSet<const Object *> &Seen);
  void forgetWrites(const ir::Node &S);
  unsigned sizeOf(const ir::Node &S);
  /// Whether \p S is long and has nothing to do with OpenCL.
  bool isWorthSkipping(const ir::Node &S);
  void skip(const ir::Node &S);

private:
  /// What a statement may write, as far as its text tells.
  struct WriteSet {
    llvm::SmallSetVector<int64_t, 8> Assigned, PassedOn;
    llvm::SmallSetVector<const GlobalInfo *, 4> Globals;
    bool Returns = false;
  };

  void forgetGlobalsOf(const FunctionInfo &Function);
  const WriteSet &writesOf(const ir::Node &S);

  std::map<const ir::Node *, WriteSet> WriteSets;
  llvm::DenseMap<const ir::Node *, unsigned> Sizes;
  /// Results of unknown functions that were given only numbers and constants.
  std::map<std::pair<llvm::StringRef, std::vector<uint64_t>>, Value> Results;
};

} // namespace ocltidy::eval

#endif
