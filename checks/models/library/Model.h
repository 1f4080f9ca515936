// What the models of the C and C++ libraries share. They go by signature, and
// never see a body.

#ifndef OPENCL_TIDY_CHECKS_MODELS_LIBRARY_MODEL_H
#define OPENCL_TIDY_CHECKS_MODELS_LIBRARY_MODEL_H

#include "checks/models/Texts.h"

namespace ocltidy::models {

inline bool isOneOf(llvm::StringRef Name,
                    std::initializer_list<llvm::StringRef> Names) {
  return llvm::is_contained(Names, Name);
}

/// One family of classes or functions.
class Model {
public:
  /// Nothing for a call that is left to its effects.
  using Result = std::optional<eval::Value>;

  Model(eval::Evaluator &Eval, Texts &Strings)
      : Eval(Eval), World(Eval.World), Math(Eval.Math), Mem(Eval.Mem),
        Strings(Strings) {}
  virtual ~Model() = default;

  /// \p Name is unqualified, and "new" for a constructor.
  virtual Result call(eval::Invocation &Call, llvm::StringRef Name) = 0;
  /// Returns whether it knows all that ending the object at \p Pointer does.
  virtual bool destroy(const eval::Value & /*Pointer*/, const ir::Type &,
                       const ir::Node &) {
    return false;
  }

protected:
  eval::Value input(const eval::Invocation &Call);
  eval::Value newSequence(const ir::Type &Ty, eval::Quantity Length,
                          eval::Filler::FillerKind Holds, const ir::Node &At);
  /// The number of elements between two iterators.
  eval::Quantity distance(const eval::Invocation &Call, size_t First);
  eval::Value offset(const eval::Value &Pointer, uint64_t Bytes) {
    return World.advance(Pointer, Math.number(static_cast<int64_t>(Bytes)));
  }
  bool hasTeardown(const ir::Type &Ty) const {
    return !Eval.Code.teardown(*Eval.Stack.frame().Home, Ty).isEmpty();
  }
  /// Stores a copy of the \p Ty at \p From, or takes over what that owns.
  void transfer(const eval::Value &To, const eval::Value &From,
                const ir::Type &Ty, bool Moves, const ir::Node &At);
  /// Where argument \p I lies; in a temporary if it is passed by value.
  eval::Value addressOf(const eval::Invocation &Call, size_t I);

  eval::Evaluator &Eval;
  eval::Universe &World;
  symbolic::Algebra &Math;
  eval::Memory &Mem;
  Texts &Strings;
};

/// The position of the first argument that is not the object under
/// construction.
inline size_t firstArgument(const eval::Invocation &Call) {
  return Call.Callee->Constructor;
}

/// Whether \p Argument is an element that the front end has constructed for a
/// container.
inline bool isMadeInPlace(const ir::Node &Argument) {
  return Argument.is(ir::Op::Temporary) && Argument.has(ir::Implicit);
}

using ModelFactory = std::unique_ptr<Model>(eval::Evaluator &, Texts &);
ModelFactory makeBindingsModel, makeCallableModel, makeCLibraryModel,
    makeMapModel, makeOptionalModel, makeSequenceModel, makeSpanModel,
    makeStringModel, makeTupleModel, makeUtilityModel;

/// Where a cl::EnqueueArgs keeps its parts, in bytes.
enum EnqueueArgsPart : uint8_t {
  ArgsQueue = 0,
  ArgsOffset = 8,
  ArgsGlobal = 16,
  ArgsLocal = 24,
  ArgsEvents = 32,
};

} // namespace ocltidy::models

#endif
