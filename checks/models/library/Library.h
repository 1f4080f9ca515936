// Leads from the name of a library's class or function to its model.

#ifndef OPENCL_TIDY_CHECKS_MODELS_LIBRARY_LIBRARY_H
#define OPENCL_TIDY_CHECKS_MODELS_LIBRARY_LIBRARY_H

#include "checks/models/library/Model.h"
#include "llvm/ADT/MapVector.h"

namespace ocltidy::models {

class Library {
public:
  Library(eval::Evaluator &Eval, Texts &Strings)
      : Eval(Eval), Strings(Strings) {}

  Model::Result call(eval::Invocation &Call);
  /// Returns whether a model has done all that ending the object does.
  bool destroy(const eval::Value &Pointer, const ir::Type &Ty,
               const ir::Node &At);

private:
  /// Each model is made when it is first needed.
  Model &model(ModelFactory *Make);

  eval::Evaluator &Eval;
  Texts &Strings;
  llvm::SmallMapVector<ModelFactory *, std::unique_ptr<Model>, 8> Models;
};

} // namespace ocltidy::models

#endif
