// Stands between an editor and clangd. Each message passes at once; the
// driver's findings join clangd's diagnostics and code actions when they come.

#ifndef OPENCL_TIDY_DRIVER_EDITORS_RELAY_H
#define OPENCL_TIDY_DRIVER_EDITORS_RELAY_H

#include "driver/editors/Analyst.h"
#include "driver/editors/Channel.h"
#include "driver/editors/Workspace.h"

namespace ocltidy::editors {

class Relay {
public:
  /// \p BuildPath is empty unless clangd's command line names the database.
  Relay(Channel Editor, Channel Clangd, std::string Driver,
        std::string BuildPath)
      : Editor(std::move(Editor)), Clangd(std::move(Clangd)),
        Background(std::move(Driver)), BuildPath(std::move(BuildPath)) {}

  /// Returns when clangd has ended.
  void run();

private:
  using Clock = std::chrono::steady_clock;

  void fromEditor(llvm::StringRef Body);
  void initialize(const llvm::json::Value &Params);
  void open(const llvm::json::Value &Given);
  void change(Document &Changed, const llvm::json::Value &Params);
  void close(Document &Closed);
  void setText(Document &Changed, std::string Text);

  void fromClangd(llvm::StringRef Body);
  void takeDiagnostics(Document &In, llvm::json::Object Params);
  /// Returns whether it has changed \p Reply.
  bool complete(const llvm::json::Value &Request, llvm::json::Value &Reply);

  void analyseIfDue();
  void takeAnswer(Analyst::Answer Given);
  void publish(Document &In);
  void publishUnopened();

  Channel Editor, Clangd;
  Analyst Background;
  std::string BuildPath;
  Workspace Files;
  /// The editor's requests whose replies matter here.
  std::vector<llvm::json::Value> Awaited;
  /// What the editor has for files that are not open, by their URIs.
  std::map<std::string, llvm::json::Array> Unopened;
  /// When to analyse next.
  std::optional<Clock::time_point> Due;
  Clock::time_point NextLookAtDisk;
  /// The first analysis of a large project takes minutes. Until one has ended,
  /// each is preceded by one of the open files alone.
  enum class Stage : uint8_t {
    Preliminary,
    FirstWhole,
    Warm
  } Next = Stage::Preliminary;
  std::string LastProblem;
};

} // namespace ocltidy::editors

#endif
