#include "driver/run/EditorQuestion.h"
#include "checks/ir/Records.h"

using namespace llvm;

namespace ocltidy::driver {

static void members(auto &Stream, ir::Record<EditorSettings> auto &R) {
  auto &[Directory, Language, Standard, Flags, Checks, Options] = R;
  Stream(Directory, Language, Standard, Flags, Checks, Options);
}

static void members(auto &Stream, ir::Record<OpenFile> auto &R) {
  auto &[Path, Text, Settings] = R;
  Stream(Path, Text, Settings);
}

static void members(auto &Stream, ir::Record<EditorQuestion> auto &R) {
  auto &[BuildPath, Files, IsPreliminary] = R;
  Stream(BuildPath, Files, IsPreliminary);
}

std::string encode(const EditorSettings &Settings) {
  return ir::toBytes(Settings);
}

Expected<EditorSettings> decodeSettings(StringRef Bytes) {
  return ir::fromBytes<EditorSettings>(Bytes, "settings");
}

std::string encode(const EditorQuestion &Question) {
  return ir::toBytes(Question);
}

Expected<EditorQuestion> decodeQuestion(StringRef Bytes) {
  return ir::fromBytes<EditorQuestion>(Bytes, "question");
}

} // namespace ocltidy::driver
