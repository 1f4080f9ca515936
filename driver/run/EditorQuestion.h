// What opencl-clangd asks of the driver, which runs as a process of its own.

#ifndef OPENCL_TIDY_DRIVER_RUN_EDITORQUESTION_H
#define OPENCL_TIDY_DRIVER_RUN_EDITORQUESTION_H

#include "llvm/Support/Error.h"
#include <string>
#include <vector>

namespace ocltidy::driver {

/// How clangd compiles and checks a file.
struct EditorSettings {
  std::string Directory;
  /// As for -x and -std.
  std::string Language, Standard;
  /// Pairs of a flag of the preprocessor and its value.
  std::vector<std::string> Flags;
  std::vector<std::string> Checks;
  /// Pairs of a key and its value.
  std::vector<std::string> Options;

  bool operator==(const EditorSettings &) const = default;
};

struct OpenFile {
  std::string Path, Text;
  /// With no Language while clangd has not said.
  EditorSettings Settings;
};

struct EditorQuestion {
  /// Empty unless clangd was told where the database is.
  std::string BuildPath;
  std::vector<OpenFile> Files;
  /// Each is to be read alone, which is quick however large its project is.
  bool IsPreliminary = false;
};

std::string encode(const EditorSettings &Settings);
llvm::Expected<EditorSettings> decodeSettings(llvm::StringRef Bytes);
std::string encode(const EditorQuestion &Question);
llvm::Expected<EditorQuestion> decodeQuestion(llvm::StringRef Bytes);

} // namespace ocltidy::driver

#endif
