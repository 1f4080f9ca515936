// What the evaluator leaves to others: OpenCL on the host, and the builtins
// in a kernel.

#ifndef OPENCL_TIDY_CHECKS_EVAL_ENVIRONMENT_H
#define OPENCL_TIDY_CHECKS_EVAL_ENVIRONMENT_H

#include "checks/eval/Value.h"
#include "checks/summary/Effects.h"

namespace ocltidy::eval {

/// A call whose arguments are evaluated.
struct Invocation {
  const ir::Node *Call = nullptr;
  const ir::Callee *Callee = nullptr;
  const api::Function *Api = nullptr;
  /// In the order of Callee's parameters, so a constructor's object leads.
  llvm::SmallVector<Value, 8> Args;
  llvm::SmallVector<const ir::Node *, 8> Nodes;
  /// Where a result that is an aggregate goes.
  Value Into;

  /// The type of what argument \p I is or, if passed by reference, refers to.
  const ir::Type &type(size_t I) const {
    const ir::Type &Ty = *Nodes[I]->Ty;
    return isObjectPointer(I) ? *Ty.Element : Ty;
  }
  bool isAddress(size_t I) const {
    return Nodes[I]->has(ir::LValue) || isObjectPointer(I);
  }
  /// The `p` of `p->method()`.
  bool isObjectPointer(size_t I) const {
    return I == 0 && !Callee->Constructor && Nodes[I]->Ty->Element &&
           Nodes[I]->Ty->isPointer() && !Nodes[I]->has(ir::LValue) &&
           (Callee->Method || Callee->Name == "std::vector::push_back");
  }
};

class Environment {
public:
  virtual ~Environment() = default;

  /// The result, or nothing for a function that it does not model.
  virtual std::optional<Value> call(Invocation &Call) = 0;
  /// The value of memory that this evaluation has not seen being written.
  virtual std::optional<Value> recall(const Value & /*Pointer*/,
                                      const ir::Type &, const Filler &) {
    return std::nullopt;
  }

  // What is worth following. The rest is summarised where it is long.
  virtual bool followsEverything() const { return false; }
  virtual bool matters(const FunctionInfo &) const { return false; }
  virtual bool matters(const ir::Node &) const { return false; }
  /// Whether a call costs more than it can tell, although its function matters.
  virtual bool isBetterSummarised(const FunctionInfo &, llvm::ArrayRef<Value>) {
    return false;
  }
  /// Whether every pass of \p Loop tells something of its own.
  virtual bool walksTable(const ir::Node & /*Loop*/) const { return false; }

  /// Code that was not followed may have done this with \p Handles.
  virtual void affected(llvm::ArrayRef<Object *> /*Handles*/,
                        summary::EffectSet) {}
  /// Code ran that may have done anything within its reach.
  virtual void clobbered(summary::Audience) {}

  /// Whether it has done all that the destructor of a library's class does.
  virtual bool destroys(const Value & /*Pointer*/, const ir::Type &,
                        const ir::Node &) {
    return false;
  }
  /// Whether a call may block until another thread of the host has acted.
  virtual bool mayWaitForHost() const { return false; }

  /// Only for objects that are Watched.
  virtual void accessed(const Value & /*Pointer*/, const ir::Type &,
                        bool /*Writes*/, const ir::Node &) {}
  virtual void died(Object &, const ir::Node &) {}

  /// \p Store is the node that Program::stores lists.
  virtual void stored(const Value & /*Pointer*/, const ir::Type &,
                      const Value &, const ir::Node & /*Store*/) {}
  /// The store \p At has just taken the place of \p Handle.
  virtual void overwritten(const Value & /*Handle*/, const ir::Node & /*At*/) {}
  /// \p Index counted elements of \p Pointer; \p Bound is where its loop ends.
  virtual void subscripted(const Value & /*Pointer*/, const ir::Type &,
                           Quantity /*Index*/, Quantity /*Bound*/,
                           const ir::Node &) {}
  /// A wrapper of the bindings that held \p Handle was copied, or has died.
  virtual void wrapperCopied(const Value & /*Handle*/) {}
  virtual void wrapperDied(const Value & /*Handle*/, const ir::Node &) {}

  /// Objects numbered from \p FirstObject were made in that loop or call.
  virtual void passEnded(unsigned /*FirstObject*/) {}
  virtual void returned(const Frame &, Value & /*Result*/,
                        unsigned /*FirstObject*/) {}

  /// A pass over a loop can turn out to rest on wrong assumptions. Then what
  /// was recorded since the mark is taken back.
  virtual size_t mark() = 0;
  virtual void rollBack(size_t Mark) = 0;
};

} // namespace ocltidy::eval

#endif
