// LLVM's YAML parser, with its first complaint kept as an Error.

#ifndef OPENCL_TIDY_DRIVER_SUPPORT_YAMLSTREAM_H
#define OPENCL_TIDY_DRIVER_SUPPORT_YAMLSTREAM_H

#include "llvm/Support/Error.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace ocltidy::driver {

class YamlStream {
public:
  /// \p Name stands for the text in messages.
  YamlStream(llvm::StringRef Text, llvm::StringRef Name)
      : Name(Name), Stream(Text, Sources) {
    Sources.setDiagHandler(keepFirstProblem, this);
  }

  llvm::yaml::Stream &operator*() { return Stream; }
  llvm::yaml::Stream *operator->() { return &Stream; }

  llvm::Error takeError() const {
    return Problem.empty() ? llvm::Error::success()
                           : llvm::createStringError(Problem);
  }

private:
  static void keepFirstProblem(const llvm::SMDiagnostic &Found, void *Context) {
    auto &Self = *static_cast<YamlStream *>(Context);
    if (Self.Problem.empty())
      Self.Problem =
          (Self.Name + ":" + llvm::Twine(Found.getLineNo()) + ":" +
           llvm::Twine(Found.getColumnNo() + 1) + ": " + Found.getMessage())
              .str();
  }

  std::string Name;
  llvm::SourceMgr Sources;
  llvm::yaml::Stream Stream;
  std::string Problem;
};

} // namespace ocltidy::driver

#endif
