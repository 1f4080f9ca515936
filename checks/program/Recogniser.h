// Tells which calls are OpenCL calls, however a loader disguises them.

#ifndef OPENCL_TIDY_CHECKS_PROGRAM_RECOGNISER_H
#define OPENCL_TIDY_CHECKS_PROGRAM_RECOGNISER_H

#include "checks/api/Wrappers.h"
#include "llvm/ADT/StringMap.h"
#include <deque>

namespace ocltidy::program {

/// `Pointer = dlsym(library, "clFinish")`, or `load("clFinish", &Pointer)`.
struct LoadedSymbol {
  llvm::StringRef Pointer;
  llvm::StringRef Function;
};
std::vector<LoadedSymbol> findLoadedSymbols(const ir::Module &Module);

class Recogniser {
public:
  explicit Recogniser(llvm::ArrayRef<api::Wrapper> Wrappers = {});

  void add(const LoadedSymbol &Symbol);
  /// The OpenCL function that \p Call makes or names, or null.
  const api::Function *recognise(const ir::Node &Call, bool HasBody);

private:
  const api::Function *findDisguised(llvm::StringRef Name);

  const api::Function *findDescribed(const ir::Node &Call, bool HasBody);

  llvm::StringMap<api::Function> Described, Fallbacks;
  /// By the pointer's name; null where it gets several functions.
  llvm::StringMap<const api::Function *> Loaded;
  llvm::StringMap<const api::Function *> Disguises;
  std::deque<api::Function> LibraryCalls;
};

} // namespace ocltidy::program

#endif
