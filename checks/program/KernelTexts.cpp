#include "checks/program/KernelTexts.h"
#include "checks/ir/Spelling.h"

namespace ocltidy::program {

bool looksLikeKernel(llvm::StringRef Text) {
  size_t Qualifier = Text.find("kernel");
  return Qualifier != Text.npos && Text.find("void", Qualifier) != Text.npos;
}

std::vector<KernelText> findKernelTexts(const ir::Module &Module) {
  std::vector<KernelText> Found;
  auto Search = [&](const ir::Node &Code) {
    ir::walk(Code, [&](const ir::Node &Part) {
      if (Part.is(ir::Op::String) && Part.Loc.In && looksLikeKernel(Part.Text))
        Found.push_back({Part.Text, Part.Loc.In->Path, Part.Loc.Offset,
                         Part.Loc.Line, Part.Loc.Column});
    });
  };
  for (const ir::Global *Global : Module.Globals)
    if (Global->Init)
      Search(*Global->Init);
  for (const ir::Function *Function : Module.Functions)
    if (Function->Loc.In && !Function->Loc.In->Library)
      Search(*Function->Body);
  return Found;
}

} // namespace ocltidy::program
