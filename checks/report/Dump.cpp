#include "checks/report/Dump.h"
#include "checks/ir/Printer.h"
#include "checks/ir/Spelling.h"
#include "llvm/Support/raw_ostream.h"

namespace ocltidy::report {

std::string dump(const Request &Job, Judgement &Judged) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  const ir::Module &Own = *Job.Sources.front().Code;
  if (Job.Dump == Stage::IR)
    ir::print(OS, Own);
  if (Job.Dump == Stage::Effects)
    for (const program::FunctionInfo &Function : Judged.Code.functions())
      if (Function.Home == &Own) {
        OS << "effects of " << ir::displayName(Function.Code->Name) << "\n";
        Judged.Summaries.ofFunction(Function).print(OS, *Function.Code);
      }
  for (const auto &[Root, Done] : Judged.Outcomes)
    OS << Done.Dump;
  return Text;
}

} // namespace ocltidy::report
