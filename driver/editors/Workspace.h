// The open files, and the findings in them as an editor wants them.

#ifndef OPENCL_TIDY_DRIVER_EDITORS_WORKSPACE_H
#define OPENCL_TIDY_DRIVER_EDITORS_WORKSPACE_H

#include "checks/report/Report.h"
#include "driver/editors/Protocol.h"
#include "driver/run/EditorQuestion.h"
#include <map>

namespace ocltidy::editors {

/// What the editor said that it understands.
struct Capabilities {
  Encoding Unit = Encoding::UTF16;
  bool HasRelatedInformation = false, HasLiteralActions = false,
       HasInlineActions = false;
};

struct Document {
  std::string Uri;
  driver::OpenFile File;
  llvm::json::Value Version = nullptr;
  /// The parameters that clangd last published, without the markers.
  llvm::json::Object Published;
  /// The checks that clangd would show, with their levels.
  std::map<std::string, int64_t> Levels;
  /// The findings that the editor has.
  llvm::json::Array Shown;
};

class Workspace {
public:
  Capabilities Editor;
  /// By the real path.
  std::map<std::string, Document> Open;

  /// Null unless it is open.
  Document *find(const llvm::json::Value &Uri);
  void setFindings(std::vector<Finding> New);
  /// Moves the findings along, until the next analysis. Those on the lines that
  /// changed go, and so do all fixes. Returns whether the text is new.
  bool setText(Document &Changed, std::string Text);

  llvm::json::Array diagnostics(const Document &In) const;
  /// Of the headers and kernels that are not open, by their URIs.
  std::map<std::string, llvm::json::Array> diagnosticsOfUnopened() const;
  /// The fixes for the parameters of a request for code actions.
  llvm::json::Array actions(const Document &In,
                            const llvm::json::Value &Request) const;

private:
  std::vector<const Finding *> findingsIn(const Document &In) const;
  std::string textOf(const std::string &File) const;
  std::string uriOf(const std::string &File) const;
  llvm::json::Object wordAt(const Position &At) const;
  llvm::json::Object diagnostic(const Finding &Found, const Document &In) const;
  llvm::json::Object action(const Finding &Found) const;

  /// With real paths.
  std::vector<Finding> Findings;
};

} // namespace ocltidy::editors

#endif
