// Modules linked together, with what can be told without evaluating them.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_PROGRAM_H
#define OPENCL_TIDY_CHECKS_PROGRAM_PROGRAM_H

#include "checks/api/Functions.h"
#include "checks/api/Wrappers.h"
#include "checks/ir/Module.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace ocltidy::program {

struct GlobalInfo {
  llvm::StringRef Key;
  /// Null where no module, or more than one, defines it.
  const ir::Global *Definition = nullptr;
  const ir::Module *Home = nullptr;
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
  /// The globals that it assigns or hands out, itself.
  llvm::SmallSetVector<const GlobalInfo *, 2> Writes;
  /// One bit for each api::Operation that it performs, through any callee.
  uint32_t Operations = 0;
  /// Whether it, or a callee, may store through a pointer.
  bool WritesThroughPointers = false;

  bool usesOpenCL() const { return Operations != 0; }
  bool isMain() const { return Code->Name == "main"; }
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
};

class Program {
public:
  Program(llvm::ArrayRef<const ir::Module *> Modules,
          llvm::ArrayRef<api::Wrapper> Wrappers);

  Target target(const ir::Callee &Callee) const {
    return Targets.lookup(&Callee);
  }
  FunctionInfo *function(const ir::Module &From, llvm::StringRef Key) const;
  /// What a virtual call reaches on an object of type \p Class, or null.
  FunctionInfo *overrider(const ir::Callee &Method,
                          const ir::Type &Class) const;
  const GlobalInfo &global(const ir::Module &From, llvm::StringRef Key) const;
  const std::deque<FunctionInfo> &functions() const { return Functions; }
  /// By the key of a field or global.
  const StoreSites &stores(llvm::StringRef Key) const;
  /// The operations that \p Code performs, through any callee.
  uint32_t operations(const ir::Node &Code) const;

private:
  enum class Use : uint8_t { Read, Written, Exposed };

  void link(const ir::Module &Module);
  void findLoadedSymbols(const ir::Node &Code);
  void resolve(const ir::Module &From, const ir::Node &Call);
  const api::Function *recognise(const ir::Node &Call, bool HasBody);
  void scan(FunctionInfo &In, const ir::Node &Code, Use How,
            const ir::Node *Store);
  void scanCall(FunctionInfo &In, const ir::Node &Call);
  void addStore(llvm::StringRef Key, const ir::Node &Store,
                const FunctionInfo &In);
  void propagate();

  using Scoped = std::pair<const ir::Module *, llvm::StringRef>;
  std::deque<FunctionInfo> Functions;
  /// Under a null module, the one definition that all modules see.
  llvm::DenseMap<Scoped, FunctionInfo *> FunctionsByKey;
  mutable std::deque<GlobalInfo> Globals;
  mutable llvm::DenseMap<Scoped, const GlobalInfo *> GlobalsByKey;
  llvm::DenseMap<const ir::Callee *, Target> Targets;
  llvm::StringMap<StoreSites> Sites;
  /// By the key of a virtual method.
  llvm::StringMap<llvm::SmallVector<FunctionInfo *, 2>> Overriders;
  llvm::StringMap<api::Function> Described;
  /// Function pointers, by name, that a look-up of an OpenCL function fills.
  llvm::StringMap<const api::Function *> Loaded;
  llvm::StringMap<const api::Function *> Disguises;
  std::deque<api::Function> LibraryCalls;
  mutable llvm::DenseMap<const ir::Node *, uint32_t> OperationsIn;
};

/// Whether a call of the standard library's \p Name leaves its object as it is.
bool onlyInspects(llvm::StringRef Name);

} // namespace ocltidy::program

#endif
