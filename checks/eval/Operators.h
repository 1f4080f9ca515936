// Conversions, arithmetic and comparisons of values.

#ifndef OPENCL_TIDY_CHECKS_EVAL_OPERATORS_H
#define OPENCL_TIDY_CHECKS_EVAL_OPERATORS_H

#include "checks/eval/Part.h"

namespace ocltidy::eval {

class OperatorEvaluator : public Part {
public:
  using Part::Part;

  /// \p V as an integer; a new symbol if it is none.
  Quantity integer(const Value &V, const ir::Node *Source = nullptr);
  Condition truth(const Value &V);
  Value convert(const Value &V, const ir::Type &From, const ir::Type &To);
  Value arithmetic(ir::Op Operator, const Value &A, const Value &B,
                   const ir::Node &E);
  Condition compare(ir::Op Operator, const Value &A, const Value &B,
                    const ir::Type &Ty);

private:
  bool mayHaveWrapped(Quantity Q, Quantity Other) const;
  Condition compareUnsigned(ir::Op Operator, Quantity A, Quantity B);
  Condition compareIntegers(ir::Op Operator, Quantity A, Quantity B,
                            const ir::Type &Ty);
};

} // namespace ocltidy::eval

#endif
