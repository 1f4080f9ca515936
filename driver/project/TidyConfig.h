// The settings that .clang-tidy files and the command line give a source file.

#ifndef OPENCL_TIDY_DRIVER_PROJECT_TIDYCONFIG_H
#define OPENCL_TIDY_DRIVER_PROJECT_TIDYCONFIG_H

#include "checks/rules/Options.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Error.h"
#include <map>
#include <optional>

namespace ocltidy::driver {

/// What the analysis is asked to do. Files with equal settings share one.
struct CheckSettings {
  std::vector<std::string> Checks;
  /// The CheckOptions of these checks, as they were written.
  std::map<std::string, std::string> Values;

  llvm::Expected<Options> options() const;
  bool operator==(const CheckSettings &) const = default;
};

/// One .clang-tidy, or several laid over each other.
struct TidyConfig {
  /// Those of its globs that are meant for the opencl- checks, with commas
  /// between.
  std::string Checks;
  std::map<std::string, std::string> Values;
  std::vector<std::string> ExtraArgsBefore;
  std::vector<std::string> ExtraArgs;
  bool InheritsParent = false;

  /// \p Name stands for the text in messages.
  static llvm::Expected<TidyConfig> parse(llvm::StringRef Text,
                                          llvm::StringRef Name);
  static llvm::Expected<TidyConfig> load(llvm::StringRef Path);

  void overlay(const TidyConfig &Closer);

  /// Starts from all checks, then applies Checks, then \p LastGlobs.
  CheckSettings settings(llvm::StringRef LastGlobs) const;
};

/// The checks that clang-tidy would turn on for \p Globs alone.
std::vector<std::string> selectChecks(llvm::StringRef Globs);

/// The globs in \p Globs, each with its minus sign.
std::vector<std::string> splitGlobs(llvm::StringRef Globs);

/// Finds configurations as clang-tidy does, and reads each file once.
class ConfigFinder {
public:
  /// \p Given comes from the command line and stands in for the files.
  explicit ConfigFinder(std::optional<TidyConfig> Given)
      : Given(std::move(Given)) {}

  llvm::Expected<TidyConfig> configFor(llvm::StringRef File);

private:
  struct Found {
    TidyConfig Config;
    std::string Problem;
  };
  const Found &search(llvm::StringRef Directory);

  std::optional<TidyConfig> Given;
  llvm::StringMap<Found> ByDirectory;
};

} // namespace ocltidy::driver

#endif
