#include "checks/status/Expectations.h"
#include "checks/api/Constants.h"
#include "checks/ir/Spelling.h"

using ocltidy::ir::Op;

namespace ocltidy::status {

namespace {

/// Walks a function in the order of its text, from one call to the next store
/// to the variable that holds its status.
class StatusUses {
public:
  StatusUses(const program::Program &Code, const program::FunctionInfo &In,
             const ir::Node &Call)
      : Code(Code), In(In), Call(Call) {}

  bool isRefusalDemanded();

private:
  void visit(const ir::Node &E);
  void use(const ir::Node &User, const ir::Node &Status);
  bool isStatus(const ir::Node &E) const;
  bool isRefusal(const ir::Node &E) const;

  const program::Program &Code;
  const program::FunctionInfo &In;
  const ir::Node &Call;
  /// The spelling of the variable or array that holds the status, once it does.
  std::string Holder;
  bool Ended = false;
  /// Whether the first use was a comparison with a refusal.
  std::optional<bool> StartsWithRefusal;
  unsigned Equalities = 0;
  bool TestsSuccess = false;
};

} // namespace

/// \p E without what only passes its value or its address on.
static const ir::Node &bare(const ir::Node &E) {
  bool Wraps = E.is(Op::Cast) || E.is(Op::Load) || E.is(Op::Temporary) ||
               E.is(Op::Decay) || E.is(Op::AddressOf) || E.is(Op::Index);
  return Wraps ? bare(E[0]) : E;
}

static bool isRefusalCode(const ir::Node &E) {
  const ir::Node &Number = bare(E);
  if (!Number.is(Op::Subtract) || !Number[0].is(Op::Integer) ||
      !Number[1].is(Op::Integer))
    return false;
  int64_t Status = Number[0].Value - Number[1].Value;
  return Status <= api::InvalidValue || Status == api::MisalignedSubBuffer ||
         Status == api::CopyOverlap;
}

bool StatusUses::isRefusal(const ir::Node &E) const {
  const ir::Node &Given = bare(E);
  const ir::Global *Table = Given.is(Op::Global)
                                ? Code.global(*In.Home, Given.Text).Definition
                                : nullptr;
  if (Table && Table->Constant && Table->Init)
    return isRefusalCode(*Table->Init) ||
           llvm::any_of(Table->Init->Operands, [](const ir::Node *Entry) {
             return isRefusalCode(*Entry);
           });
  return isRefusalCode(Given);
}

bool StatusUses::isStatus(const ir::Node &E) const {
  const ir::Node &Given = bare(E);
  // A test framework wraps the left side of its comparison in an object.
  if (Given.isCall() && &Given != &Call &&
      Given.Target->Name.contains("operator"))
    return llvm::any_of(Given.Operands,
                        [&](const ir::Node *Part) { return isStatus(*Part); });
  if (&Given == &Call || (Given.is(Op::Assign) && &bare(Given[1]) == &Call))
    return Call.Ty->is(ir::TypeKind::Integer);
  return !Holder.empty() && !ir::nameOf(Given).empty() &&
         ir::spell(Given) == Holder;
}

void StatusUses::use(const ir::Node &User, const ir::Node &Status) {
  bool Compares = User.is(Op::Equal) || User.is(Op::NotEqual);
  bool WithRefusal = llvm::any_of(User.Operands,
                                  [&](const ir::Node *Other) {
                                    // A table-driven test names the code that
                                    // it expects.
                                    bool IsExpected =
                                        User.is(Op::NotEqual) &&
                                        !bare(*Other).is(Op::Integer) &&
                                        !bare(*Other).is(Op::Subtract) &&
                                        !bare(*Other).is(Op::Global);
                                    return Other != &Status &&
                                           (isRefusal(*Other) || IsExpected);
                                  }) &&
                     (Compares || User.isCall());
  if (!StartsWithRefusal)
    StartsWithRefusal = WithRefusal;
  Equalities += WithRefusal && User.is(Op::Equal);
  // A call may only print it; one that is given nothing else checks it.
  TestsSuccess |= !WithRefusal &&
                  (!User.isCall() ||
                   (!User.Target->Library && User.Operands.size() == 1)) &&
                  !User.is(Op::Return);
}

void StatusUses::visit(const ir::Node &E) {
  for (const ir::Node *Part : E.Operands)
    if (!Ended)
      visit(*Part);
  if (Ended)
    return;
  bool Stores = E.is(Op::Assign) || E.is(Op::Declare);
  if (Stores && &bare(E.is(Op::Assign) ? E[1] : E[0]) == &Call &&
      Call.Ty->is(ir::TypeKind::Integer)) {
    Holder = E.is(Op::Assign) ? ir::spell(bare(E[0]))
                              : In.Code->Locals[E.Value].Name.str();
    return;
  }
  const api::Function *Api = E.isCall() ? Code.target(*E.Target).Api : nullptr;
  std::optional<unsigned> Through =
      Api ? Api->position(api::Role::Status) : std::nullopt;
  if (Through && *Through - E.Target->Constructor < E.Operands.size()) {
    const ir::Node &Receiver = E[*Through - E.Target->Constructor];
    if (&E == &Call)
      Holder = ir::spell(bare(Receiver));
    else
      Ended = isStatus(Receiver);
  } else if (E.is(Op::Assign) && isStatus(E[0])) {
    Ended = !E[0].is(Op::Index);
  } else if (&bare(E) == &E && !E.is(Op::Block) && !E.is(Op::Member)) {
    for (const ir::Node *Part : E.Operands)
      if (isStatus(*Part) &&
          !(E.isCall() && isStatus(E) && E.Target->Name.ends_with("<=")))
        use(E, *Part);
  }
}

bool StatusUses::isRefusalDemanded() {
  // The bindings throw it, and the handler compares.
  bool IsCaught = false;
  ir::walk(*In.Code->Body, [&](const ir::Node &Try) {
    if (!Try.is(Op::Try) || !In.Home->BindingsThrow)
      return;
    bool HasCall = false, HasRefusal = false;
    unsigned Calls = 0;
    ir::walk(Try[0], [&](const ir::Node &Part) {
      HasCall |= &Part == &Call;
      Calls += Part.isCall() && Code.target(*Part.Target).Api;
    });
    for (const ir::Node *Handler : Try.Operands.drop_front())
      ir::walk(*Handler, [&](const ir::Node &Part) {
        HasRefusal |= isRefusalCode(Part);
      });
    IsCaught |= HasCall && Calls == 1 && HasRefusal;
  });
  visit(*In.Code->Body);
  // Several tests for equality are a ladder that names whatever went wrong.
  return IsCaught ||
         (StartsWithRefusal == true && !TestsSuccess && Equalities <= 1);
}

bool demandsRefusal(const program::Program &Code,
                    const program::FunctionInfo &In, const ir::Node &Call) {
  return StatusUses(Code, In, Call).isRefusalDemanded();
}

} // namespace ocltidy::status
