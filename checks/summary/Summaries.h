// The effects of functions, statements, calls and destructions, each worked out
// when it is first asked for. Functions go bottom-up, one strongly connected
// component at a time.

#ifndef OPENCL_TIDY_CHECKS_SUMMARY_SUMMARIES_H
#define OPENCL_TIDY_CHECKS_SUMMARY_SUMMARIES_H

#include "checks/summary/Exposure.h"
#include "checks/summary/Signatures.h"

namespace ocltidy::summary {

class Summaries {
public:
  explicit Summaries(const program::Program &Code) : Code(Code) {}

  const Effects &ofFunction(const program::FunctionInfo &Function);
  /// Its roots are the variables of \p In.
  const Effects &ofStatement(const program::FunctionInfo &In,
                             const ir::Node &Statement);
  /// \p Body is the function that the call reaches, if that is known.
  const Effects &ofCall(const CallSite &Site,
                        const program::FunctionInfo *Body);
  /// The same for \p Call as it is written.
  const Effects &ofCall(const ir::Module &Home, const ir::Node &Call);
  /// Its one argument is the address of the object.
  const Effects &ofDestruction(const ir::Module &Home, const ir::Type &Ty);

  /// One field for all modules' copies of \p Member.
  const ir::Field *canonical(const ir::Field &Member);

  const program::Program &Code;
  GlobalExposure Globals{*this};

  struct Node {
    const program::FunctionInfo *Function = nullptr;
    /// The callees that still wait for their summaries.
    std::vector<Node *> Callees;
    Effects Does;
    bool Started = false;
  };

private:
  void summariseBelow(Node &Root);
  void summariseComponent(llvm::ArrayRef<Node *> Component, bool IsRecursive);

  std::map<const program::FunctionInfo *, Node> Functions;
  std::map<const ir::Node *, Effects> Statements;
  std::map<std::pair<const ir::Node *, const ir::Callee *>, Effects> Calls;
  std::map<const ir::Type *, Effects> Destructions;
  llvm::StringMap<const ir::Field *> Fields;
  /// Summaries are still growing, so nothing that rests on them may be kept.
  unsigned Unsettled = 0;
  Effects Scratch;
};

} // namespace ocltidy::summary

#endif
