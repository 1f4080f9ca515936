#include "checks/rules/support/Proposals.h"
#include "checks/ir/Spelling.h"
#include "checks/rules/support/Evidence.h"
#include "checks/rules/support/TypeNames.h"
#include <cmath>

using ocltidy::ir::Op;

namespace ocltidy::rules {

static bool isEditable(const Site *Written) {
  return Written && Written->At->Loc.Length > 0 && Written->In->Function;
}

/// Replaces \p Length bytes that lie \p Skip bytes into \p Node.
static Edit editOf(const ir::Node &Node, unsigned Skip, unsigned Length,
                   std::string Text) {
  Position At = positionOf(Node.Loc);
  At.Offset += Skip;
  At.Column += Skip;
  return {At, Length, std::move(Text)};
}

static FixProposal &propose(Violation &To, const Site &Written,
                            std::vector<Edit> Edits) {
  assert(isEditable(&Written) && "there is no text to edit");
  return To.Fixes.emplace_back(
      FixProposal{std::move(Edits), Written.In->Function, Written.At, nullptr,
                  std::make_shared<ir::Module>()});
}

static const ir::Node *makeNode(FixProposal &For, Op Kind, const ir::Type *Ty,
                                llvm::ArrayRef<const ir::Node *> Operands) {
  return For.Arena->make(ir::Node{.Kind = Kind,
                                  .Ty = Ty,
                                  .Loc = For.Before->Loc,
                                  .Operands = For.Arena->copy(Operands)});
}

static const ir::Node *makeSizeOf(FixProposal &For, const ir::Type &Subject) {
  return For.Arena->make(ir::Node{.Kind = Op::SizeOf,
                                  .Ty = For.Before->Ty,
                                  .Loc = For.Before->Loc,
                                  .Value = static_cast<int64_t>(Subject.Size),
                                  .Text = "sizeof",
                                  .Subject = &Subject});
}

static void replaceBySizeOf(Violation &To, const Site &Written,
                            const ir::Type &Subject, std::string Text) {
  if (Text.empty() || Written.At->has(ir::InMacro))
    return;
  FixProposal &Fix = propose(
      To, Written,
      {editOf(*Written.At, 0, Written.At->Loc.Length, std::move(Text))});
  Fix.After = makeSizeOf(Fix, Subject);
}

static void multiply(Violation &To, const Site *Written,
                     const ir::Type &Element, bool IsKernelType) {
  if (!isEditable(Written))
    return;
  std::string Factor =
      sizeOfText(Element, IsKernelType, *Written, (*To.About)[Role::Host]);
  const ir::Node &Whole = *Written->At, &Bare = ir::withoutCasts(Whole);
  if (Factor.empty() || Bare.is(Op::Update) ||
      !Bare.Ty->is(TypeKind::Integer) || Whole.has(ir::LValue))
    return;
  if (Bare.is(Op::Integer) && Bare.Value == 1 && Bare.Text.empty() &&
      !Whole.has(ir::InMacro))
    return replaceBySizeOf(To, *Written, Element, Factor);
  bool BindsLooser = Bare.Kind >= Op::Add && Bare.Kind <= Op::Assign &&
                     !Bare.is(Op::Multiply) && !Bare.is(Op::Divide);
  std::vector<Edit> Edits;
  if (BindsLooser)
    Edits.push_back(editOf(Whole, 0, 0, "("));
  Edits.push_back(editOf(Whole, Whole.Loc.Length, 0,
                         (BindsLooser ? ") * " : " * ") + Factor));
  FixProposal &Fix = propose(To, *Written, std::move(Edits));
  Fix.After =
      makeNode(Fix, Op::Multiply, Whole.Ty, {&Whole, makeSizeOf(Fix, Element)});
}

/// Whether \p Function is written for \p Element, and so is where a count of
/// them turns into bytes.
static bool isTypedWrapper(const ir::Function &Function,
                           const ir::Type &Element) {
  auto IsElement = [&](const ir::Type *Ty) {
    return Ty && Ty->Kind == Element.Kind && Ty->Size == Element.Size;
  };
  return llvm::any_of(
             Function.TypeParameters,
             [&](const ir::Variable &Param) { return IsElement(Param.Ty); }) ||
         llvm::any_of(Function.params(), [&](const ir::Variable &Param) {
           return Param.Name != "this" && IsElement(Param.Ty->Element);
         });
}

Violation &proposeFactor(Violation &To, const Operand &Count,
                         const ir::Type &Element, bool IsKernelType) {
  // Among rows of elements, a count may be of either.
  const HostData &Host = To.About->Host;
  if (Host.Row && Host.Row != &Element &&
      !Host.Bytes.is(static_cast<int64_t>(Host.Row->Size)))
    return To;
  const Site *Tried = nullptr;
  for (const Site *Step = Count.Within ? nullptr : Count.At;
       Step && To.Written && Step->In != To.Written->In; Step = Step->From)
    if ((!Tried || Tried->In != Step->In) && Step->In->Function &&
        isTypedWrapper(*Step->In->Function->Code, Element))
      multiply(To, Tried = Step, Element, IsKernelType);
  multiply(To, To.Written, Element, IsKernelType);
  return To;
}

Violation &proposeSizeOf(Violation &To, const Site *SizeOf,
                         const ir::Type &Element, bool IsKernelType) {
  if (isEditable(SizeOf))
    replaceBySizeOf(
        To, *SizeOf, Element,
        sizeOfText(Element, IsKernelType, *SizeOf, (*To.About)[Role::Host]));
  return To;
}

Violation &proposeWithoutFactor(Violation &To, int64_t Bytes) {
  const ir::Node *Product =
      isEditable(To.Written) ? &ir::withoutCasts(*To.Written->At) : nullptr;
  if (!Product || !Product->is(Op::Multiply))
    return To;
  for (size_t Side : {1, 0}) {
    const ir::Node &Factor = (*Product)[Side], &Rest = (*Product)[1 - Side];
    const ir::Node &SizeOf = ir::withoutCasts(Factor);
    if (!SizeOf.is(Op::SizeOf) || SizeOf.Value != Bytes ||
        SizeOf.Subject == nullptr || SizeOf.Subject->is(TypeKind::Array) ||
        !Factor.Loc.Length || !Rest.Loc.Length || Factor.has(ir::InMacro) ||
        Factor.Loc.Line != Rest.Loc.Line)
      continue;
    Edit Cut = Side == 0
                   ? editOf(Factor, 0, Rest.Loc.Offset - Factor.Loc.Offset, "")
                   : editOf(Rest, Rest.Loc.Length,
                            Factor.Loc.Offset + Factor.Loc.Length -
                                Rest.Loc.Offset - Rest.Loc.Length,
                            "");
    propose(To, *To.Written, {Cut}).After = &Rest;
    break;
  }
  return To;
}

void proposeOwnSize(Violation &To, const Event &Call, int64_t Wanted) {
  const Site *Size = Call[Role::Size].At, *Pointer = Call[Role::Host].At;
  if (!isEditable(Size) || !Pointer ||
      !ir::withoutCasts(*Size->At).is(Op::SizeOf))
    return;
  const ir::Node &Address = ir::withoutCasts(*Pointer->At);
  if (Address.is(Op::AddressOf) &&
      static_cast<int64_t>(Address[0].Ty->Size) == Wanted &&
      isPlainName(Address[0]))
    replaceBySizeOf(To, *Size, *Address[0].Ty,
                    "sizeof(" + ir::spell(Address[0]) + ")");
}

void proposeLiteral(Violation &To, const Event &SetArg,
                    const ir::Type &Wanted) {
  const Site *Given = SetArg[Role::Typed].At;
  // Only the bindings' setArg takes its size from the literal and nothing else.
  if (!isEditable(Given) || !SetArg.Call->At->has(ir::Deduced) ||
      !Wanted.is(TypeKind::Real) || Wanted.Size < 4)
    return;
  const ir::Node &Whole = *Given->At,
                 &Number = Whole.is(Op::Temporary) ? Whole[0] : Whole;
  bool IsNegative = Number.is(Op::Subtract) && Number[0].is(Op::Integer) &&
                    Number[0].Loc.Offset == Number.Loc.Offset;
  const ir::Node &Literal = IsNegative ? Number[1] : Number;
  if (Literal.has(ir::InMacro) ||
      Literal.Loc.Offset != Whole.Loc.Offset + IsNegative ||
      !Literal.Operands.empty())
    return;
  const char *Suffix = Wanted.Size == 4 ? "f" : "";
  Edit Change;
  auto Narrowed = static_cast<float>(llvm::bit_cast<double>(Literal.Value));
  if (Literal.is(Op::Real) && Literal.Ty->Size == 8 &&
      (std::isnormal(Narrowed) || Literal.Value == 0))
    Change = editOf(Whole, Whole.Loc.Length, 0, Suffix);
  else if (Literal.is(Op::Real) && Literal.Ty->Size == 4)
    Change = editOf(Whole, Whole.Loc.Length - 1, 1, "");
  else if (Literal.is(Op::Integer) && Literal.Text.empty() &&
           Literal.Ty->Name == "int" &&
           Whole.Loc.Length == ir::spell(Literal).size() + IsNegative)
    Change = editOf(Whole, Whole.Loc.Length, 0, std::string(".0") + Suffix);
  else
    return;
  FixProposal &Fix = propose(To, *Given, {Change});
  Fix.After = makeNode(Fix, Op::Real, &Wanted, {});
}

void proposeAddress(Violation &To, const Event &SetArg) {
  const Site *Given = SetArg[Role::Host].At;
  const ir::Node &Handle = ir::withoutCasts(*Given->At);
  if (!isEditable(Given) || !Handle.is(Op::Load) ||
      !Handle.Ty->is(TypeKind::Handle) || !isPlainName(Handle))
    return;
  FixProposal &Fix = propose(To, *Given, {editOf(Handle, 0, 0, "&")});
  const ir::Type *Pointer = Fix.Arena->make(ir::Type{.Kind = TypeKind::Pointer,
                                                     .Size = Handle.Ty->Size,
                                                     .Element = Handle.Ty});
  Fix.After = makeNode(Fix, Op::AddressOf, Pointer, &Handle[0]);
}

void proposeString(Violation &To, llvm::StringRef Text) {
  if (!isEditable(To.Written))
    return;
  const ir::Node &Old = *To.Written->At;
  if (!Old.is(Op::Decay) || !Old[0].is(Op::String) || Old.has(ir::InMacro))
    return;
  FixProposal &Fix =
      propose(To, *To.Written,
              {editOf(Old, 0, Old.Loc.Length, "\"" + Text.str() + "\"")});
  ir::Node *Literal = Fix.Arena->make(Old[0]);
  Literal->Text = Fix.Arena->intern(Text);
  Fix.After = makeNode(Fix, Op::Decay, Old.Ty, Literal);
}

} // namespace ocltidy::rules
