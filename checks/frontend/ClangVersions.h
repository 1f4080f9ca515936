// All that differs between the supported versions of Clang, 19 and 22.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_CLANGVERSIONS_H
#define OPENCL_TIDY_CHECKS_FRONTEND_CLANGVERSIONS_H

#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/CompilerInstance.h"
#if CLANG_VERSION_MAJOR >= 22
#include "clang/Driver/CreateInvocationFromArgs.h"
#else
#include "clang/Frontend/Utils.h"
#endif

namespace ocltidy::frontend {

inline bool isKernel(const clang::FunctionDecl &Function) {
#if CLANG_VERSION_MAJOR >= 22
  return Function.hasAttr<clang::DeviceKernelAttr>();
#else
  return Function.hasAttr<clang::OpenCLKernelAttr>();
#endif
}

/// Turns \p Options into what Clang's diagnostic classes take.
inline decltype(auto) asArgument(clang::DiagnosticOptions &Options) {
#if CLANG_VERSION_MAJOR >= 22
  return Options;
#else
  return &Options;
#endif
}

/// Default options, which must outlive whatever they are given to.
inline auto makeDiagnosticOptions() {
#if CLANG_VERSION_MAJOR >= 22
  return std::make_unique<clang::DiagnosticOptions>();
#else
  return llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
#endif
}

/// An engine that reports to \p Consumer, and does not own it.
inline llvm::IntrusiveRefCntPtr<clang::DiagnosticsEngine>
makeDiagnostics([[maybe_unused]] llvm::vfs::FileSystem &Files,
                clang::DiagnosticOptions &Options,
                clang::DiagnosticConsumer &Consumer) {
#if CLANG_VERSION_MAJOR >= 22
  return clang::CompilerInstance::createDiagnostics(Files, Options, &Consumer,
                                                    /*ShouldOwnClient=*/false);
#else
  return clang::CompilerInstance::createDiagnostics(&Options, &Consumer,
                                                    /*ShouldOwnClient=*/false);
#endif
}

/// Null when Clang does not know the target.
inline llvm::IntrusiveRefCntPtr<clang::TargetInfo>
makeTarget(clang::DiagnosticsEngine &Diagnostics,
           const std::shared_ptr<clang::TargetOptions> &Options) {
#if CLANG_VERSION_MAJOR >= 22
  return clang::TargetInfo::CreateTargetInfo(Diagnostics, *Options);
#else
  return clang::TargetInfo::CreateTargetInfo(Diagnostics, Options);
#endif
}

/// A compiler that reads from \p Files, and owns \p Consumer.
inline std::unique_ptr<clang::CompilerInstance>
makeCompiler(std::shared_ptr<clang::CompilerInvocation> Invocation,
             llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
             clang::DiagnosticConsumer *Consumer) {
#if CLANG_VERSION_MAJOR >= 22
  auto Compiler =
      std::make_unique<clang::CompilerInstance>(std::move(Invocation));
  Compiler->setVirtualFileSystem(std::move(Files));
  Compiler->createDiagnostics(Consumer);
  Compiler->createFileManager();
#else
  auto Compiler = std::make_unique<clang::CompilerInstance>();
  Compiler->setInvocation(std::move(Invocation));
  Compiler->createDiagnostics(Consumer);
  Compiler->createFileManager(std::move(Files));
#endif
  return Compiler;
}

/// A size of reqd_work_group_size, which LLVM 21 made an expression.
inline uint32_t requiredSize(unsigned Size, const clang::ASTContext &) {
  return Size;
}
inline uint32_t requiredSize(const clang::Expr *Size,
                             const clang::ASTContext &Context) {
  return Size->EvaluateKnownConstInt(Context).getZExtValue();
}

} // namespace ocltidy::frontend

#endif
