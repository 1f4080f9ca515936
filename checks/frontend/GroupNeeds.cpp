#include "checks/frontend/GroupNeeds.h"
#include "checks/frontend/ClangVersions.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace ocltidy::frontend {

static uint64_t localBytes(const FunctionDecl &Kernel) {
  uint64_t Bytes = 0;
  for (const Decl *Declared : Kernel.decls())
    if (const auto *Variable = dyn_cast<VarDecl>(Declared);
        Variable && Variable->isReferenced() &&
        Variable->getType().getAddressSpace() == LangAS::opencl_local &&
        !Variable->getType()->isIncompleteType())
      Bytes += Kernel.getASTContext()
                   .getTypeSizeInChars(Variable->getType())
                   .getQuantity();
  return Bytes;
}

void noteGroupNeeds(const FunctionDecl &Kernel, const Uncertainty &Unknowns,
                    ir::Module &Out, ir::Function &Result) {
  if (!Result.Kernel || Result.UncertainBody)
    return;
  Result.LocalBytes = localBytes(Kernel);
  const auto *Required = Kernel.getAttr<ReqdWorkGroupSizeAttr>();
  if (!Required || Unknowns.touches(Required->getRange()) ||
      Unknowns.maySkip(Required->getLocation()))
    return;
  const ASTContext &Context = Kernel.getASTContext();
  Result.RequiredGroup =
      Out.copy<uint32_t>({requiredSize(Required->getXDim(), Context),
                          requiredSize(Required->getYDim(), Context),
                          requiredSize(Required->getZDim(), Context)});
}

} // namespace ocltidy::frontend
