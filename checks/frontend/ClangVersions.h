// All that differs between the supported versions of Clang.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_CLANGVERSIONS_H
#define OPENCL_TIDY_CHECKS_FRONTEND_CLANGVERSIONS_H

#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/Version.h"

namespace ocltidy::frontend {

inline bool isKernel(const clang::FunctionDecl &Function) {
#if CLANG_VERSION_MAJOR >= 21
  return Function.hasAttr<clang::DeviceKernelAttr>();
#else
  return Function.hasAttr<clang::OpenCLKernelAttr>();
#endif
}

} // namespace ocltidy::frontend

#endif
