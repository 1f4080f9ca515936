// Modules linked together, with what can be told without evaluating them.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_PROGRAM_H
#define OPENCL_TIDY_CHECKS_PROGRAM_PROGRAM_H

#include "checks/program/Omissions.h"
#include "checks/program/UseScanner.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <map>

namespace ocltidy::program {

struct FunctionInfo;

/// One function's mention of a global.
struct GlobalUse {
  /// Null for the initialiser of a global.
  const FunctionInfo *By = nullptr;
  /// It assigns the global, or lets its address go where it could be written.
  bool MayWrite = false;
};

struct GlobalInfo {
  llvm::StringRef Key;
  /// Null where no module, or more than one, defines it.
  const ir::Global *Definition = nullptr;
  const ir::Module *Home = nullptr;
  llvm::SmallVector<GlobalUse, 2> Uses;
};

struct FunctionInfo {
  const ir::Function *Code = nullptr;
  const ir::Module *Home = nullptr;
  /// The number of nodes.
  unsigned Size = 0;
  /// The same with its callees, a few levels deep.
  unsigned Weight = 0;
  llvm::SmallSetVector<FunctionInfo *, 4> Callees;
  llvm::SmallSetVector<FunctionInfo *, 4> Callers;
  /// One bit for each api::Operation that it performs, through any callee.
  uint32_t Operations = 0;
  /// The same with all that its calls through pointers may perform.
  uint32_t PossibleOperations = 0;
  bool AddressTaken = false;
  /// Code that is left out calls it, or is compiled from the same text.
  bool HasOtherCallers = false, HasOtherCopies = false;

  bool usesOpenCL() const { return Operations != 0; }
  bool isMain() const { return Code->Name == "main"; }
  /// Of a library whose bodies are followed.
  bool isLibrary() const { return Code->Loc.In && Code->Loc.In->Library; }
};

constexpr uint32_t bit(api::Operation Does) {
  return uint32_t{1} << static_cast<unsigned>(Does);
}

/// What a call reaches; both are null for a function that is not in view.
struct Target {
  const api::Function *Api = nullptr;
  FunctionInfo *Body = nullptr;
};

/// How the program's text uses one field or global.
struct StoreSites {
  /// The nodes that store something other than zero in it.
  llvm::SmallVector<const ir::Node *, 1> Stores;
  llvm::SmallSetVector<const FunctionInfo *, 1> StoredBy;
  /// Its address goes where it could be written.
  bool Exposed = false;
  /// By whom; null stands for the initialiser of a global.
  llvm::SmallSetVector<const FunctionInfo *, 1> ExposedBy;
  /// The calls, other than OpenCL's, that are given its address for writing,
  /// each with the position of that argument among its operands.
  struct Loan {
    const ir::Node *Call;
    unsigned Operand;
    const ir::Module *Home;
  };
  llvm::SmallVector<Loan, 0> Loans;
  /// What code that is left out does with it. Stores and Exposed count that in.
  std::optional<PlaceUse> Elsewhere;
};

using Teardown = BasicTeardown<FunctionInfo *>;

/// Whether a function of the user's that has no body can change a record.
enum class Openness : uint8_t {
  Closed,
  /// It is given something that holds the record or leads to it.
  Reachable,
  /// It is given the record itself, for writing.
  Open,
};

class Program {
public:
  Program(llvm::ArrayRef<const ir::Module *> Modules,
          llvm::ArrayRef<api::Wrapper> Wrappers, const Omissions &LeftOut = {});

  Target target(const ir::Callee &Callee) const {
    return Targets.lookup(&Callee);
  }
  FunctionInfo *function(const ir::Module &From, llvm::StringRef Key) const;
  /// What a virtual call reaches on an object of type \p Class, or null.
  FunctionInfo *overrider(const ir::Callee &Method,
                          const ir::Type &Class) const;
  /// Whether a class that is not in view may override \p Method.
  bool mayBeOverriddenElsewhere(const ir::Callee &Method) const;
  const GlobalInfo &global(const ir::Module &From, llvm::StringRef Key) const {
    return findGlobal(From, Key);
  }
  const std::deque<FunctionInfo> &functions() const { return Functions; }
  /// By the key of a field or global.
  const StoreSites &stores(llvm::StringRef Key) const;
  /// The bodies that run when a library calls \p Callable, an argument. Empty
  /// unless all are known.
  llvm::SmallVector<FunctionInfo *, 1>
  callables(const ir::Module &From, const ir::Node &Callable) const;
  const Teardown &teardown(const ir::Module &From, const ir::Type &Ty) const;
  /// How far code that is out of view knows the record of \p Member.
  Openness openness(const ir::Field &Member) const;
  /// The operations that \p Code may perform, through any callee.
  uint32_t operations(const ir::Node &Code) const;

  /// The nodes of \p Function and of all below it that use OpenCL.
  unsigned openCLWeight(const FunctionInfo &Function) const;
  FunctionUse elsewhere(llvm::StringRef Key) const {
    return Elsewhere.lookup(Key);
  }
  /// Whether one file stands alone, so that any other may use what it exports.
  bool isAlone() const { return IsAlone; }

  /// A node for a value that \p At passes although its text does not show it.
  const ir::Node &standIn(const ir::Node &At, const ir::Type &Ty) const;
  /// A member that stands for the array to which \p Reference is bound.
  const ir::Field &standIn(const ir::Node &Reference) const;

private:
  class Scanner;

  GlobalInfo &findGlobal(const ir::Module &From, llvm::StringRef Key) const;
  void link(const ir::Module &Module);
  void accountFor(const Omissions &LeftOut);
  void resolve(const ir::Module &From, const ir::Node &Call);
  void open(const ir::Type &Ty, Openness How);
  void propagate();
  void propagate(uint32_t FunctionInfo::*Operations);
  uint32_t operations(const ir::Callee &Callee, bool IsIndirect) const;

  using Scoped = std::pair<const ir::Module *, llvm::StringRef>;
  bool IsAlone;
  Recogniser Apis;
  llvm::DenseMap<llvm::StringRef, FunctionUse> Elsewhere;
  std::deque<FunctionInfo> Functions;
  /// Under a null module, the one definition that all modules see.
  llvm::DenseMap<Scoped, FunctionInfo *> FunctionsByKey;
  mutable std::deque<GlobalInfo> Globals;
  mutable llvm::DenseMap<Scoped, GlobalInfo *> GlobalsByKey;
  llvm::DenseMap<const ir::Callee *, Target> Targets;
  llvm::StringMap<StoreSites> Sites;
  /// Those that use OpenCL, and that a pointer or a std::function may hold.
  std::vector<const FunctionInfo *> IndirectTargets;
  std::vector<std::pair<FunctionInfo *, const ir::Node *>> IndirectCalls;
  /// By the key of a virtual method.
  llvm::StringMap<llvm::SmallVector<FunctionInfo *, 2>> Overriders;
  /// By the key of a field.
  llvm::StringMap<Openness> OpenFields;
  llvm::DenseMap<const ir::Type *, Openness> OpenTypes;
  mutable llvm::DenseMap<const ir::Node *, uint32_t> OperationsIn;
  mutable llvm::DenseMap<const FunctionInfo *, unsigned> OpenCLWeights;
  mutable std::map<const ir::Type *, Teardown> Teardowns;
  mutable std::map<std::pair<const ir::Node *, const ir::Type *>, ir::Node>
      StandIns;
  mutable std::map<const ir::Node *, std::pair<std::string, ir::Field>>
      StandInMembers;
};

} // namespace ocltidy::program

#endif
