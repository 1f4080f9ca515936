// Prints the IR as indented trees.

#ifndef OPENCL_TIDY_CHECKS_IR_PRINTER_H
#define OPENCL_TIDY_CHECKS_IR_PRINTER_H

#include "checks/ir/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace ocltidy::ir {

void print(llvm::raw_ostream &OS, const Node &Tree, unsigned Indent = 0);
void print(llvm::raw_ostream &OS, const Module &Whole);

} // namespace ocltidy::ir

#endif
