#include "checks/report/Dump.h"
#include "checks/ir/Printer.h"
#include "checks/ir/Spelling.h"
#include "checks/trace/Printer.h"
#include "llvm/Support/raw_ostream.h"

namespace ocltidy::report {

std::string dump(const Request &Job, Judgement &Judged) {
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  if (Job.Dump == Stage::IR)
    for (const ir::Module *Module : Job.Judged)
      ir::print(OS, *Module);
  if (Job.Dump == Stage::Effects)
    for (const program::FunctionInfo &Function : Judged.Code.functions())
      if (llvm::is_contained(Job.Judged, Function.Home)) {
        OS << "effects of " << ir::displayName(Function.Code->Name) << "\n";
        Judged.Known.Summaries.ofFunction(Function).print(OS, *Function.Code);
      }
  if (Job.Dump == Stage::Trace)
    for (const trace::Trace &Seen : Judged.Explored.Traces)
      trace::print(OS, Seen);
  return Text;
}

} // namespace ocltidy::report
