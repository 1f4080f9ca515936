// Turns Clang's source locations into the IR's.

#ifndef OPENCL_TIDY_CHECKS_FRONTEND_LOCATIONS_H
#define OPENCL_TIDY_CHECKS_FRONTEND_LOCATIONS_H

#include "checks/ir/Module.h"
#include "clang/Lex/Preprocessor.h"

namespace ocltidy::frontend {

class Locations {
public:
  Locations(ir::Module &Out, const clang::Preprocessor &PP)
      : Out(Out), PP(PP), SM(PP.getSourceManager()) {}

  const ir::File *file(clang::FileID ID);
  ir::Location point(clang::SourceLocation Loc);
  /// Has a length where \p Range is written out in one piece of one file.
  ir::Location range(clang::SourceRange Range);
  /// The N of `#define N 64`, for the literal at \p Loc.
  llvm::StringRef constantName(clang::SourceLocation Loc);
  /// The CL_X of `#define CL_X (1 << 2)`, for the operator at \p Loc.
  llvm::StringRef flagName(clang::SourceLocation Loc);
  bool isInMacroBody(clang::SourceLocation Loc) const;

private:
  ir::Module &Out;
  const clang::Preprocessor &PP;
  const clang::SourceManager &SM;
  llvm::DenseMap<clang::FileID, const ir::File *> Files;
};

} // namespace ocltidy::frontend

#endif
