// opencl-buffer-size-mismatch: a transfer passes the end of its memory.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {

static const Operand &sizeOperand(const Event &Call) {
  return Call[Role::Size]     ? Call[Role::Size]
         : Call[Role::Region] ? Call[Role::Region]
                              : Call[Role::Width];
}

static Claim &report(Context &Check, const Shortfall &Short,
                     const Frame *Evidence, const std::string &Limit) {
  const Event &Call = *Short.Use;
  const Operand &Size = sizeOperand(Call);
  bool HasOffset = Short.Of != Shortfall::Host &&
                   !Short.Need.sameValue(Short.Here(Size.quantity()));
  std::string Reach =
      Short.Of == Shortfall::Image ? say("reaches pixel {0} in dimension {1}",
                                         amount(Short.Need), Short.Dimension)
      : HasOffset || !Call[Role::Size]
          ? say("takes the transfer to byte {0}", amount(Short.Need))
          : say("is {0}", bytes(Short.Need));
  return Check
      .report(Call, blame(Size, Evidence),
              say("'{0}' {1}, but {2}", Size.Name, Reach, Limit))
      .explainedBy(&Call)
      .explainedBy(Short.Sized)
      .shownBy(Call, Short.Here, Short.Element);
}

static void reportHost(Context &Check, const Shortfall &Short) {
  const HostData &Data = *Short.Data;
  Claim &Found =
      report(Check, Short, Data.In->MadeIn,
             say("'{0}' has only {1}{2}", Data.Name, bytes(Short.Have),
                 Data.Offset.is(0) ? "" : " from there"));
  Found.note(Data.Declared, say("'{0}' gets its size here", Data.Name));
  if ((*Short.Use)[Role::Size] && !Short.Have.is(0))
    Found.correct(*Short.Use, Role::Size, Short.Have);
}

static void reportDevice(Context &Check, const Shortfall &Short) {
  static constexpr Role Sides[] = {Role::Width, Role::Height, Role::Depth};
  bool IsImage = Short.Of == Shortfall::Image;
  Role Limit = IsImage ? Sides[Short.Dimension] : Role::Size;
  const Site &Given = *blame((*Short.Sized)[Limit]).Reported;
  report(Check, Short, Given.In,
         say("{0} has only {1}", nameOf(*Short.Sized),
             IsImage ? amount(Short.Have) : bytes(Short.Have)))
      .note(Given.At->Loc, say("{0} gets its size here", nameOf(*Short.Sized)))
      .correct(*Short.Sized, Limit, Short.Need);
}

void checkBufferSizeMismatch(Context &Check) {
  for (const Shortfall &Short : Check.Shortfalls) {
    if (Short.Of == Shortfall::Local) {
      const Event &SetArg = *Short.Sized;
      Short.cite(Check
                     .report(SetArg, blame(SetArg[Role::Size]),
                             say("{0} gets {1} of local memory, but needs {2}",
                                 parameterOf(SetArg), bytes(Short.Have),
                                 amount(Short.Need.folded())))
                     .explainedBy(&SetArg)
                     .explainedBy(Short.Use)
                     .correct(SetArg, Role::Size, Short.Need));
    } else if (Short.Of == Shortfall::Host) {
      reportHost(Check, Short);
    } else if (!Short.Touch && Short.Use->Does != Operation::CreateSubBuffer) {
      reportDevice(Check, Short);
    }
  }
}

} // namespace ocltidy::rules
