// Accounts for all code that is not followed, by applying its effects: what it
// may write is forgotten, and what it may keep escapes.

#ifndef OPENCL_TIDY_CHECKS_EVAL_HAVOC_H
#define OPENCL_TIDY_CHECKS_EVAL_HAVOC_H

#include "checks/eval/Part.h"
#include "checks/summary/Effects.h"
#include <map>

namespace ocltidy::eval {

class Havoc : public Part {
public:
  using Part::Part;

  /// \p Args are the values of the roots that are arguments.
  void apply(const summary::Effects &Does, llvm::ArrayRef<Value> Args = {});
  void clobber(Audience Reach);
  /// In place of \p Call; \p Body is its function, if that is known.
  Value summariseCall(Invocation &Call, const FunctionInfo *Body);
  /// In place of the writes of \p S, whatever way it is left.
  void summariseStatement(const ir::Node &S);
  /// A store to \p Written may have gone to escaped memory under another name.
  /// \p Written has no object where the pointer is unknown.
  void forgetAliases(const Region &Written, bool IsIndexed);

private:
  /// What an access path comes to in the current state.
  struct Reached {
    llvm::SmallVector<Region, 4> Regions;
    /// It may also be any memory or handle that has escaped.
    bool OrEscaped = false;
  };
  using RootKey = std::tuple<uint8_t, unsigned, const GlobalInfo *>;
  using Closures = std::map<RootKey, Reached>;

  void add(Reached &To, const Value &V);
  Reached follow(const Reached &From);
  Reached closure(Reached From);
  Reached root(const summary::AccessPath &Path, llvm::ArrayRef<Value> Args);
  Reached resolve(const summary::AccessPath &Path, llvm::ArrayRef<Value> Args,
                  Closures &Known);
  bool mayHold(const Region &Record, const ir::Field &Member) const;
  Value result(const Invocation &Call, const summary::Effects &Does,
               bool HasBody);

  /// By the member's key: the opaque objects in which it was stored.
  llvm::StringMap<llvm::SmallSetVector<Object *, 2>> OpaqueStores;
  /// The first result of each function for the same inputs.
  std::map<std::pair<llvm::StringRef, std::vector<uint64_t>>, Value> Results;
};

} // namespace ocltidy::eval

#endif
