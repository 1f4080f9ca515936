// opencl-buffer-size-mismatch: a transfer passes the end of its memory.

#include "checks/rules/Rule.h"

namespace ocltidy::rules {

static const Operand &sizeOperand(const Event &Call) {
  return Call[Role::Size]     ? Call[Role::Size]
         : Call[Role::Region] ? Call[Role::Region]
                              : Call[Role::Width];
}

/// How far the transfer of \p Short goes, and what stops it.
static std::string describeExcess(const Shortfall &Short,
                                  const std::string &Limit) {
  const Event &Call = *Short.Use;
  if (Call.Does == Operation::CreateImage)
    return say("the image takes {0}, but {1}", bytes(Short.Need), Limit);
  const Operand &Size = sizeOperand(Call);
  bool HasOffset = Short.Of != Shortfall::Host &&
                   !Short.Need.sameValue(Short.Here(Size.quantity()));
  std::string Reach =
      Short.Of == Shortfall::Image ? say("reaches pixel {0} in dimension {1}",
                                         amount(Short.Need), Short.Dimension)
      : HasOffset || !Call[Role::Size]
          ? say("takes the transfer to byte {0}", amount(Short.Need))
          : say("is {0}", bytes(Short.Need));
  return say("'{0}' {1}, but {2}", Size.Name, Reach, Limit);
}

namespace {

struct PastHostMemory {
  const Shortfall &Short;

  std::string message() const {
    return describeExcess(
        Short, say("'{0}' has only {1}{2}", Short.Data->Name, bytes(Short.Have),
                   Short.Data->Offset.is(0) ? "" : " from there"));
  }
  Mistake mistake() const {
    bool CanShrink = (*Short.Use)[Role::Size] && !Short.Have.is(0);
    return WrongNumber{Short.Use, Role::Size,
                       CanShrink ? Short.Have : Quantity()};
  }
};

struct PastMemoryObject {
  const Shortfall &Short;

  std::string message() const {
    return describeExcess(Short, say("{0} has only {1}", nameOf(*Short.Sized),
                                     Short.Of == Shortfall::Image
                                         ? amount(Short.Have)
                                         : bytes(Short.Have)));
  }
  Mistake mistake() const {
    return WrongNumber{Short.Sized, Short.Side, Short.Need};
  }
};

struct PastMapping {
  const Shortfall &Short;
  std::string message() const {
    return say("only {0} are mapped, but the host uses {1}", bytes(Short.Have),
               amount(Short.Need.folded()));
  }
  Mistake mistake() const {
    return WrongNumber{Short.Sized, Role::Size, Short.Need};
  }
};

struct PastLocalMemory {
  const Shortfall &Short;

  std::string message() const {
    return say("{0} gets {1} of local memory, but needs {2}",
               parameterOf(*Short.Sized), bytes(Short.Have),
               amount(Short.Need.folded()));
  }
  Mistake mistake() const {
    return WrongNumber{Short.Sized, Role::Size, Short.Need};
  }
};

} // namespace

static Violation &reportTransfer(Context &Check, const Shortfall &Short,
                                 const Frame *Evidence,
                                 const ViolationKind auto &Kind) {
  const Event &Call = *Short.Use;
  return Check.report(Call, blame(sizeOperand(Call), Evidence), Kind)
      .explainedBy(&Call)
      .explainedBy(Short.Sized)
      .arisesAt(Call, Short.Here, Short.Element);
}

void checkBufferSizeMismatch(Context &Check) {
  for (const Shortfall &Short : Check.Shortfalls) {
    if (Short.Of == Shortfall::Local) {
      const Event &SetArg = *Short.Sized;
      Short.cite(
          Check
              .report(SetArg, blame(SetArg[Role::Size]), PastLocalMemory{Short})
              .explainedBy(&SetArg)
              .explainedBy(Short.Use));
    } else if (Short.Of == Shortfall::Mapping) {
      Short.cite(
          reportTransfer(Check, Short, Short.Accessed->In, PastMapping{Short}));
    } else if (Short.Of == Shortfall::Host) {
      const HostData &Data = *Short.Data;
      reportTransfer(Check, Short, Data.In->MadeIn, PastHostMemory{Short})
          .note(Data.Declared, say("'{0}' gets its size here", Data.Name));
    } else if (!Short.Touch && Short.Use->Does != Operation::CreateSubBuffer) {
      const Site &Given = *blame((*Short.Sized)[Short.Side]).Reported;
      reportTransfer(Check, Short, Given.In, PastMemoryObject{Short})
          .note(Given, say("{0} gets its size here", nameOf(*Short.Sized)));
    }
  }
}

} // namespace ocltidy::rules
