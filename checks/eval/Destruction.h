// Ends the lives of objects, and runs their destructors.

#ifndef OPENCL_TIDY_CHECKS_EVAL_DESTRUCTION_H
#define OPENCL_TIDY_CHECKS_EVAL_DESTRUCTION_H

#include "checks/eval/Part.h"

namespace ocltidy::eval {

class Destruction : public Part {
public:
  using Part::Part;

  void destroy(const Value &Pointer, const ir::Type &Ty, const ir::Node &At);
  void endScope(size_t Size, const ir::Node &At);
};

} // namespace ocltidy::eval

#endif
