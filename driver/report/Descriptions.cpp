#include "driver/report/Descriptions.h"
#include "driver/support/TextFile.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Regex.h"
#include <set>

using namespace llvm;

namespace ocltidy::driver {

/// What the file that standard output is appended to has so far.
static std::string textBefore() {
  constexpr StringLiteral Output = "/dev/stdout";
  return sys::fs::is_regular_file(Output)
             ? expectedToOptional(readTextFile(Output)).value_or("")
             : "";
}

void printWrappers(const Project &Input, const Results &Run) {
  // The option replaces any earlier one, so it repeats what is described
  // already.
  SetVector<std::string, std::vector<std::string>, std::set<std::string>> Lines;
  StringSet<> Described;
  for (const Unit &U : Input.Units)
    for (const Options Config = cantFail(U.Settings.options());
         const api::Wrapper &Old : Config.Analysis.Wrappers)
      if (!Old.IsFallback || none_of(Run.InferredWrappers, [&](auto &New) {
            return New.Name == Old.Name;
          })) {
        Lines.insert(Old.str());
        Described.insert(Old.Name);
      }
  // A description goes by the name, so all functions of that name must agree.
  StringMap<unsigned> Meanings;
  for (const InferredWrapper &New : Run.InferredWrappers)
    ++Meanings[New.Name];
  for (const InferredWrapper &New : Run.InferredWrappers)
    if (!New.Line.empty() && Meanings[New.Name] == 1 &&
        !Described.contains(New.Name))
      Lines.insert(New.Line);

  const std::string Before = textBefore();
  if (!Before.empty() && !Before.ends_with('\n'))
    outs() << '\n';
  if (Lines.empty()) {
    outs() << "# No function in view stands for an OpenCL call.\n";
    return;
  }
  // clang-tidy refuses a file that has a key twice, and reads none after its
  // closing brace or its end marker.
  const bool Clashes =
      Regex(R"(CheckOptions|^ *\{|^\.\.\.)", Regex::Newline).match(Before);
  if (Clashes)
    printWarning(
        "the file cannot take another CheckOptions, so the descriptions are "
        "added as comments; move them into its options");
  const StringRef Lead = Clashes ? "# " : "";
  outs() << Lead << "CheckOptions:\n" << Lead << "  opencl.Wrappers: |\n";
  for (const std::string &Line : Lines)
    outs() << Lead << "    " << printable(Line) << '\n';
}

} // namespace ocltidy::driver
