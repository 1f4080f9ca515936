// Parses one file with Clang. The rest of the driver sees none of its headers.

#ifndef OPENCL_TIDY_DRIVER_PARSE_PARSER_H
#define OPENCL_TIDY_DRIVER_PARSE_PARSER_H

#include "checks/ir/Module.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/VirtualFileSystem.h"
#include <functional>
#include <memory>
#include <string>

namespace clang {
class Preprocessor;
} // namespace clang

namespace ocltidy::driver {

/// Lets a caller at the preprocessor. With BeforeParsing, a parse that fails is
/// not tried again more leniently.
struct ParseHooks {
  std::function<void(clang::Preprocessor &)> BeforeParsing, BeforeLowering;
  /// The path of one that the caller vouches for; may be empty.
  std::string PrecompiledHeader;
};

/// Reads only through \p Files, and writes nothing. The error holds Clang's
/// diagnostics. The AST is never freed, so this belongs in a worker process.
llvm::Expected<std::unique_ptr<ir::Module>>
parseFile(llvm::ArrayRef<std::string> CommandLine,
          llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
          const ParseHooks &Hooks = {});

/// All that can change a parse, other than its command line and its files.
std::string parserIdentity();

} // namespace ocltidy::driver

#endif
