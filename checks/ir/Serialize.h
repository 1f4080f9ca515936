// The binary form of a module, which workers hand back and the cache keeps.

#ifndef OPENCL_TIDY_CHECKS_IR_SERIALIZE_H
#define OPENCL_TIDY_CHECKS_IR_SERIALIZE_H

#include "checks/ir/Module.h"
#include "llvm/Support/Error.h"
#include <memory>
#include <string>

namespace ocltidy::ir {

/// Equal modules give equal bytes, wherever they lie in memory.
std::string serialize(const Module &M);

/// Picks definitions by their position: the functions, then the globals.
using Selection = llvm::function_ref<bool(size_t Position)>;

/// Accepts any bytes: a module that comes back keeps the promises of Module.h.
llvm::Expected<std::unique_ptr<Module>>
deserialize(llvm::StringRef Bytes, Selection IsWanted = nullptr);

} // namespace ocltidy::ir

#endif
