// Models the C and C++ libraries by signature. Its parts are in CLibrary.cpp
// and CxxLibrary.cpp. Each member yields nothing for a call not of its kind.

#ifndef OPENCL_TIDY_CHECKS_MODELS_LIBRARY_H
#define OPENCL_TIDY_CHECKS_MODELS_LIBRARY_H

#include "checks/models/Texts.h"

namespace ocltidy::models {

/// Where a cl::EnqueueArgs keeps its parts, in bytes.
enum EnqueueArgsPart : uint8_t {
  ArgsQueue = 0,
  ArgsOffset = 8,
  ArgsGlobal = 16,
  ArgsLocal = 24,
  ArgsEvents = 32,
};

inline bool isOneOf(llvm::StringRef Name,
                    std::initializer_list<llvm::StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

class Library {
public:
  using Result = std::optional<eval::Value>;

  Library(eval::Evaluator &Eval, Texts &Strings)
      : Eval(Eval), Strings(Strings) {}

  Result call(eval::Invocation &Call);

private:
  Result allocation(eval::Invocation &Call, llvm::StringRef Name);
  Result bytes(eval::Invocation &Call, llvm::StringRef Name);
  Result cString(eval::Invocation &Call, llvm::StringRef Name);
  Result cFile(eval::Invocation &Call, llvm::StringRef Name);
  Result unseenReader(eval::Invocation &Call);

  Result cxx(eval::Invocation &Call, llvm::StringRef Name);
  Result utility(eval::Invocation &Call, llvm::StringRef Name);
  Result construct(eval::Invocation &Call);
  Result constructPair(eval::Invocation &Call, size_t First);
  Result constructSequence(eval::Invocation &Call, size_t First);
  Result sequence(eval::Invocation &Call, llvm::StringRef Name,
                  const eval::Value &Data);
  Result resizeSequence(eval::Invocation &Call, llvm::StringRef Name,
                        const eval::Value &Data);
  Result text(eval::Invocation &Call, llvm::StringRef Name);
  Result mapped(eval::Invocation &Call, const eval::Value &Data);
  eval::Value newSequence(const ir::Type &Ty, eval::Quantity Length,
                          eval::Filler::FillerKind Holds, const ir::Node &At);
  /// The number of elements between two iterators.
  eval::Quantity distance(eval::Invocation &Call, size_t First);
  eval::Value input(const eval::Invocation &Call);

  eval::Evaluator &Eval;
  Texts &Strings;
  llvm::DenseSet<const eval::Object *> Reserved;
  bool HasOwnStreamBuffers = false;
};

} // namespace ocltidy::models

#endif
