#include "checks/binding/Kernels.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
using ocltidy::eval::Piece;

namespace ocltidy::binding {

static SourcePlace placeAt(StringRef File, StringRef Text, size_t Offset,
                           unsigned Skipped) {
  StringRef Before = Text.take_front(Offset);
  size_t LineStart = Before.find_last_of("\r\n") + 1;
  size_t Breaks =
      Before.count('\n') + Before.count('\r') - Before.count("\r\n");
  return {File.str(), static_cast<unsigned>(Breaks + 1),
          static_cast<unsigned>(Offset - LineStart + 1),
          static_cast<unsigned>(Offset + Skipped)};
}

SourcePlace CompiledProgram::locate(const ir::Location &Loc) const {
  if (!Loc.In)
    return {};
  if (Loc.In->Path != ir::KernelTextPath)
    return {Loc.In->Path.str(), Loc.Line, Loc.Column, Loc.Offset};
  const Segment &In = *std::prev(llvm::partition_point(
      Segments, [&](const Segment &S) { return S.Begin <= Loc.Offset; }));
  StringRef Own = StringRef(Text).drop_front(In.Begin);
  size_t Offset = Loc.Offset - In.Begin;
  if (!In.File.empty())
    return placeAt(In.File, Own, Offset, In.Skipped);
  const ir::Location &Start = In.Literal;
  if (!Start.In)
    return {};
  // However the literal is split and quoted, a few characters of one line are
  // written as they are. Find as many of them in the file as in the string.
  StringRef Mark = Own.substr(Offset, 16).take_until([](char C) {
    return StringRef("\r\n\t\"\\;").contains(C);
  });
  const KernelFiles::Contents *Host = Files->read(Start.In->Path);
  size_t Found =
      Start.Offset - (Host ? std::min(Host->Skipped, Start.Offset) : 0);
  // A literal in which text was replaced is several segments.
  size_t First =
      llvm::find_if(Segments, [&](const Segment &S) {
        return S.Literal.In == Start.In && S.Literal.Offset == Start.Offset;
      })->Begin;
  for (size_t Left =
           StringRef(Text).slice(First, Loc.Offset + Mark.size()).count(Mark);
       Host && Left > 0 && Found != StringRef::npos; --Left)
    Found = StringRef(Host->Text).find(Mark, Found + 1);
  if (!Host || Mark.empty() || Found == StringRef::npos)
    return {Start.In->Path.str(), Start.Line, Start.Column, Start.Offset};
  return placeAt(Start.In->Path, Host->Text, Found, Host->Skipped);
}

SourcePlace CompiledProgram::locateFault() const {
  const ir::KernelFault &Fault = Parsed.Fault;
  assert(!Fault.Message.empty() && "the program has no fault");
  const ir::File In{Fault.File};
  return locate({&In, Fault.Offset, Fault.Line, Fault.Column});
}

std::vector<const program::FunctionInfo *> CompiledProgram::kernels() const {
  std::vector<const program::FunctionInfo *> Found;
  if (Linked)
    for (const program::FunctionInfo &Function : Linked->functions())
      if (Function.Code->Kernel)
        Found.push_back(&Function);
  return Found;
}

static bool takeTheSame(const ir::Variable &A, const ir::Variable &B) {
  return A.Ty->Name == B.Ty->Name && A.Ty->Space == B.Ty->Space &&
         A.Ty->Uncertain == B.Ty->Uncertain && A.Ty->Size == B.Ty->Size &&
         (!A.Ty->Element || !B.Ty->Element ||
          A.Ty->Element->Size == B.Ty->Element->Size);
}

bool KernelInfo::hasSignatureOf(const KernelInfo &Other) const {
  return llvm::equal(params(), Other.params(), takeTheSame);
}

bool KernelInfo::agreesOn(size_t Index, const KernelInfo &Other) const {
  return Index < std::min(params().size(), Other.params().size()) &&
         takeTheSame(params()[Index], Other.params()[Index]);
}

const KernelSummary &KernelInfo::summary() const {
  assert(Function && "an unbound kernel has no body");
  if (!Summarised)
    Summarised = summariseKernel(*Program->Linked, *Function, HasOtherBodies);
  return *Summarised;
}

} // namespace ocltidy::binding
