#include "checks/frontend/KernelErrors.h"
#include "clang/AST/ASTContext.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"

using namespace clang;

namespace ocltidy::frontend {

void ErrorCollector::HandleDiagnostic(DiagnosticsEngine::Level Level,
                                      const Diagnostic &Info) {
  if (Level < DiagnosticsEngine::Error)
    return;
  Places.push_back(Info.getLocation());
  if (Info.getID() == diag::err_unknown_typename &&
      Info.getArgKind(0) == DiagnosticsEngine::ak_identifierinfo)
    Remedies.Types.insert(Info.getArgIdentifier(0)->getName().str());
  Remedies.LacksHeader |= Info.getID() == diag::err_pp_file_not_found;
  if (!Message.empty())
    return;
  llvm::SmallString<128> Formatted;
  Info.FormatDiagnostic(Formatted);
  Id = Info.getID();
  Message = Text = Formatted.str();
  if (Info.hasSourceManager() && Info.getLocation().isValid())
    Message += " on line " +
               std::to_string(Info.getSourceManager().getExpansionLineNumber(
                   Info.getLocation()));
}

static bool isSyntaxError(unsigned Id) {
  static constexpr unsigned Errors[] = {
      diag::err_expected,
      diag::err_expected_after,
      diag::err_expected_either,
      diag::err_expected_expression,
      diag::err_expected_external_declaration,
      diag::err_expected_fn_body,
      diag::err_expected_lparen_after,
      diag::err_expected_semi_after_expr,
      diag::err_expected_semi_after_stmt,
      diag::err_expected_semi_decl_list,
      diag::err_expected_semi_declaration,
      diag::err_expected_semi_for,
      diag::err_expected_statement,
      diag::err_extraneous_closing_brace,
      diag::err_extraneous_rparen_in_condition,
      diag::err_extraneous_token_before_semi,
      diag::err_function_definition_not_allowed,
      diag::err_invalid_token_after_toplevel_declarator,
      diag::err_missing_param,
      diag::err_pp_endif_without_if,
      diag::err_pp_unterminated_conditional,
      diag::err_unterminated_block_comment,
      diag::pp_err_else_after_else};
  return llvm::is_contained(Errors, Id);
}

/// The errors of meaning on which compilers agree. They differ on address
/// spaces, on overloads of built-ins and on what a kernel's parameter may be.
static bool breaksTheLanguage(unsigned Id) {
  static constexpr unsigned Errors[] = {
      diag::err_break_not_in_loop_or_switch,
      diag::err_continue_not_in_loop,
      diag::err_expected_kernel_void_return_type,
      diag::err_ext_vector_component_exceeds_length,
      diag::err_ext_vector_component_name_illegal,
      diag::err_kernel_arg_address_space,
      diag::err_no_member,
      diag::err_opencl_vla,
      diag::err_param_redefinition,
      diag::err_typecheck_assign_const,
      diag::err_typecheck_call_not_function,
      diag::err_typecheck_call_too_few_args,
      diag::err_typecheck_call_too_few_args_one,
      diag::err_typecheck_call_too_many_args,
      diag::err_typecheck_call_too_many_args_one,
      diag::err_typecheck_convert_incompatible,
      diag::err_typecheck_expression_not_modifiable_lvalue,
      diag::err_typecheck_indirection_requires_pointer,
      diag::err_typecheck_invalid_operands,
      diag::err_typecheck_member_reference_arrow,
      diag::err_typecheck_member_reference_struct_union,
      diag::err_typecheck_member_reference_suggestion,
      diag::err_typecheck_subscript_not_integer,
      diag::err_typecheck_subscript_value,
      diag::err_undeclared_label_use};
  return llvm::is_contained(Errors, Id);
}

/// Whether a vendor's compiler could know \p Word.
static bool mayBeVendors(StringRef Word) {
  static constexpr StringRef Prefixes[] = {"_",    "CL_",     "CLK_",   "cl_",
                                           "clk_", "FP_",     "M_",     "HALF_",
                                           "ap_",  "atomic_", "memory_"};
  static constexpr StringRef Vendors[] = {
      "altera", "amd", "apple", "arm",  "ext", "img", "intel",
      "khr",    "nv",  "pocl",  "qcom", "viv", "xcl", "hls"};
  static constexpr StringRef Keywords[] = {"asm",       "channel", "class",
                                           "namespace", "pipe",    "template",
                                           "typeof",    "using"};
  std::string Lower = Word.lower();
  return llvm::is_contained(Keywords, Word) || Word.ends_with("_t") ||
         llvm::any_of(Prefixes,
                      [&](StringRef One) { return Word.starts_with(One); }) ||
         (Word.contains('_') &&
          llvm::any_of(llvm::split(Lower, '_'), [&](StringRef Part) {
            return llvm::is_contained(Vendors, Part);
          }));
}

/// Any function could be a vendor's built-in, but not one that is a slip of the
/// finger away from a function that every kernel uses or that this one defines.
static bool isMisspeltFunction(StringRef Name, const ASTContext &Context) {
  SmallVector<StringRef> Known{
      "barrier",         "get_global_id",  "get_global_offset",
      "get_global_size", "get_group_id",   "get_local_id",
      "get_local_size",  "get_num_groups", "get_work_dim"};
  for (const Decl *Declared : Context.getTranslationUnitDecl()->decls())
    if (const auto *Function = dyn_cast<FunctionDecl>(Declared);
        Function && Function->hasBody() && Function->getIdentifier())
      Known.push_back(Function->getName());
  return llvm::any_of(Known, [&](StringRef Other) {
    unsigned Allowed = std::min<unsigned>(Other.size() / 4, 2);
    return Name.edit_distance(Other) <= Allowed;
  });
}

/// The line of \p Loc and the one before, where an error may have its cause.
static StringRef linesAround(const SourceManager &SM, SourceLocation Loc) {
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  StringRef All = SM.getBufferData(File);
  size_t Start = All.rfind('\n', Offset);
  Start = Start == StringRef::npos ? 0 : All.rfind('\n', Start) + 1;
  return All.slice(Start, All.find('\n', Offset));
}

ir::KernelFault
ErrorCollector::findFault(CompilerInstance &Compiler,
                          const Uncertainty &Unknowns,
                          const ir::KernelRequest &Request) const {
  if (Places.empty() || Places.front().isInvalid() || Remedies.LacksHeader ||
      Unknowns.maySkip(Places.front()))
    return {};
  const SourceManager &SM = Compiler.getSourceManager();
  Preprocessor &PP = Compiler.getPreprocessor();
  SourceLocation Loc = SM.getExpansionLoc(Places.front());
  // Options or headers that are not in view may define any name.
  bool HasAllNames = !Request.MoreOptions && !Unknowns.skips("include");
  StringRef Name = StringRef(Text).split('\'').second.split('\'').first;
  bool IsUnknownName =
      HasAllNames && !Unknowns.skips(Name) && !mayBeVendors(Name);
  bool IsBeyondExcuse = false;
  if (Id == diag::err_undeclared_var_use || Id == diag::err_unknown_typename) {
    bool IsCalled = linesAround(SM, SM.getSpellingLoc(Places.front()))
                        .rsplit(Name)
                        .second.ltrim()
                        .starts_with("(");
    IsBeyondExcuse =
        IsUnknownName &&
        (!IsCalled || isMisspeltFunction(Name, Compiler.getASTContext()));
  } else if (Id == diag::err_redefinition ||
             Id == diag::err_redefinition_different_type) {
    // One of the two may lie in a branch, or in a header of Clang's own.
    IsBeyondExcuse = Unknowns.skippedText().empty() && HasAllNames &&
                     !Text.ends_with("typedef") && !mayBeVendors(Name);
  } else {
    IsBeyondExcuse = isSyntaxError(Id) ||
                     (breaksTheLanguage(Id) &&
                      (Id != diag::err_no_member || !Unknowns.skips(Name)) &&
                      (Id == diag::err_no_member ||
                       (HasAllNames && Unknowns.skippedText().empty())));
  }

  auto MayExcuse = [&](StringRef Word) {
    const IdentifierInfo *Info = PP.getIdentifierInfo(Word);
    if (Unknowns.isInDoubt(Word))
      return true;
    if (Info->hasMacroDefinition() || Info->isKeyword(PP.getLangOpts()))
      return Word.contains("asm");
    return isSyntaxError(Id) &&
           (mayBeVendors(Word)
                ? Word != "size_t"
                : !HasAllNames && Word.size() > 1 && Word.upper() == Word);
  };
  for (SourceLocation Place : {Loc, SM.getSpellingLoc(Places.front())})
    IsBeyondExcuse &= llvm::none_of(words(linesAround(SM, Place)), MayExcuse);
  auto [File, Offset] = SM.getDecomposedLoc(Loc);
  StringRef Lines = linesAround(SM, Loc);
  size_t Start = Lines.data() - SM.getBufferData(File).data();
  if (!IsBeyondExcuse || SM.isInSystemHeader(Loc) ||
      llvm::any_of(Request.Placeholders, [&](uint32_t Digit) {
        return Digit >= Start && Digit <= Start + Lines.size();
      }))
    return {};
  return {Text, SM.getFilename(Loc).str(), Offset,
          SM.getExpansionLineNumber(Loc), SM.getExpansionColumnNumber(Loc)};
}

} // namespace ocltidy::frontend
