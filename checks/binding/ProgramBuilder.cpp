#include "checks/binding/ProgramBuilder.h"
#include "checks/binding/BuildOptions.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using llvm::StringRef;
using ocltidy::eval::Piece;

namespace ocltidy::binding {

/// Whether what follows \p Text lies in a comment.
static bool endsInComment(StringRef Text) {
  size_t Opening = Text.rfind("/*");
  return Text.substr(Text.find_last_of("\r\n") + 1).contains("//") ||
         (Opening != StringRef::npos && !Text.substr(Opening).contains("*/"));
}

/// Puts something in the place of text that is not known. Between declarations
/// it may define any macro; elsewhere it spoils what it stands in.
static void fillGap(ir::KernelRequest &Request) {
  StringRef Text = Request.Text,
            Line = Text.substr(Text.find_last_of("\r\n") + 1).trim();
  if (endsInComment(Text))
    return;
  Request.MoreOptions = true;
  bool IsBetween = Text.count('{') == Text.count('}') &&
                   Text.count('(') == Text.count(')') &&
                   (Line.empty() || Line.ends_with(";") || Line.ends_with("}"));
  Request.Text += IsBetween ? "\n" : " computed_text ";
}

const CompiledProgram *ProgramBuilder::compile(llvm::ArrayRef<Piece> Source,
                                               const eval::Text *Options,
                                               const ir::Module *Host,
                                               std::string &Why) {
  ir::KernelRequest Request;
  std::vector<CompiledProgram::Segment> Segments;
  std::vector<std::string> Folders =
      Host ? Files.folders(*Host) : std::vector<std::string>();
  readOptions(Options, Folders, Request);
  const ir::Node *FirstLiteral = nullptr;
  for (const Piece &Part : Source) {
    CompiledProgram::Segment &Added = Segments.emplace_back();
    Added.Begin = Request.Text.size();
    if (Part.Kind == Piece::Literal) {
      Request.Text += Part.Text;
      Added.Literal = Part.Origin ? Part.Origin->Loc : ir::Location();
      FirstLiteral = FirstLiteral ? FirstLiteral : Part.Origin;
    } else if (Part.Kind == Piece::Number) {
      Request.Placeholders.push_back(Added.Begin);
      Request.Text += '1';
    } else if (Part.Kind == Piece::Unknown) {
      fillGap(Request);
    } else if (Part.Text.empty()) {
      Why = "the name of its file is computed";
      return nullptr;
    } else if (Added.File =
                   Host ? Files.find(Part.Text, *Host) : Part.Text.str();
               Added.File.empty()) {
      Why = "its file '" + Part.Text.str() + "' was not found";
      return nullptr;
    } else {
      const KernelFiles::Contents &Read = *Files.read(Added.File);
      Request.Text += Read.Text;
      Added.Skipped = Read.Skipped;
      Folders.push_back(llvm::sys::path::parent_path(Added.File).str());
    }
  }
  llvm::append_range(Request.IncludeDirectories, Folders);
  auto [Slot, New] = Programs.try_emplace({Request, FirstLiteral});
  CompiledProgram &Program = Slot->second;
  if (!New)
    return &Program;
  Program.Text = Request.Text;
  Program.Segments = std::move(Segments);
  Program.Files = &Files;
  Program.Options = llvm::join(Request.Options, " ");
  StringRef Given = Program.Options;
  Program.MayBeNonUniform =
      !Given.contains("-cl-uniform-work-group-size") &&
      (Given.contains("-cl-std=") ? !Given.contains("-cl-std=CL1.")
                                  : Request.MoreOptions);
  Program.Parsed = Compiler.compile(Request);
  if (const ir::Module *Code = Program.Parsed.Code.get()) {
    Program.Linked = std::make_unique<program::Program>(
        Code, llvm::ArrayRef<api::Wrapper>());
    Program.Summaries = std::make_unique<summary::Summaries>(*Program.Linked);
  }
  return &Program;
}

KernelInfo lookUp(const CompiledProgram &Program, StringRef Name,
                  bool OnlyKernel) {
  KernelInfo Result{.Name = Name.str(), .Program = &Program};
  const std::string &Error = Program.Parsed.Error;
  std::vector<const program::FunctionInfo *> Candidates = Program.kernels();
  bool HasAny = !Candidates.empty();
  if (!OnlyKernel)
    llvm::erase_if(Candidates, [&](auto *F) { return F->Code->Name != Name; });
  bool IsSpoilt = Candidates.size() != 1 || OnlyKernel ||
                  Candidates.front()->Code->UncertainSignature;
  if (!Error.empty() && IsSpoilt) {
    Result.WhyUnbound = "its source does not parse: " + Error;
    return Result;
  }
  if (Candidates.size() != 1) {
    // Pasting can make a name that the text does not show.
    StringRef Hidden = Program.Parsed.UncertainText;
    Result.Missing = !OnlyKernel && HasAny && !Hidden.contains(Name) &&
                     !Hidden.contains("##") && !Hidden.contains("include");
    Result.WhyUnbound =
        OnlyKernel ? "the order of its program's kernels is unspecified"
                   : "its program has no such kernel";
    return Result;
  }
  const ir::Function &Code = *Candidates.front()->Code;
  Result.Name = Code.Name.str();
  if (Code.UncertainSignature)
    Result.WhyUnbound = "a macro of unknown value could change its signature; "
                        "opencl.ProgramFiles can give the build options";
  else
    Result.Function = Candidates.front();
  return Result;
}

} // namespace ocltidy::binding
