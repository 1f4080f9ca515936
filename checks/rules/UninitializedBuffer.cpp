// opencl-uninitialized-buffer: a kernel or the host reads what nothing has
// written.

#include "checks/binding/Computations.h"
#include "checks/rules/Rule.h"
#include "checks/rules/support/Touches.h"

namespace ocltidy::rules {
namespace {

struct UnwrittenRead {
  const Touch &Read;
  const Event &Creation;
  bool IsPartlyWritten;

  std::string message() const {
    return say(IsPartlyWritten
                   ? "{0} reads a part of {1} that nothing has written"
                   : "{0} reads {1}, which nothing has written",
               commandOf(*Read.Call), nameOf(Creation));
  }
  Mistake mistake() const { return UnwrittenBuffer{&Creation}; }
};

/// A buffer whose whole history is in the trace.
struct FreshBuffer {
  const Event *Creation;
  llvm::SmallVector<Touch, 1> Written;
};

} // namespace

/// Older buffers are no longer watched, which keeps the work linear.
static constexpr size_t MaxFreshBuffers = 32;

static bool startsEmpty(const Event &Call) {
  std::optional<int64_t> Flags = Call[Role::Flags].constant();
  // Properties can import memory that has contents.
  const Operand &Properties = Call.propertyList();
  return Call.Does == Operation::CreateBuffer && !Call.Api->Described &&
         Call[Role::Host].V.isNull() && Flags &&
         !(*Flags &
           (~api::CoreMemoryFlags | api::UseHostPtr | api::CopyHostPtr)) &&
         (!Properties || Properties.V.isNull());
}

/// Whether the kernel makes \p Read before any work-item can have stored there,
/// and does not drop what it loads.
static bool readsFirst(const Touch &Read) {
  const Event &Launch = *Read.Call;
  const Access &Load = *Read.By;
  // An argument that is not known here may be what keeps the kernel off.
  for (const symbolic::Fact *F : Load.Reached.facts(&Launch.Reached))
    if (!F->Holds.Q.has(symbolic::HasRanged))
      return false;
  for (auto [Index, SetArg] : llvm::enumerate(Launch.Arguments))
    if (Index != Load.Param &&
        Launch.Kernel->summary().Parameters[Index].Writes &&
        (!SetArg || mayBe(SetArg->Pointee, *Read.Memory)))
      return false;
  if (binding::mayDiscardLoad(*Launch.Kernel->Function, Load.Loc))
    return false;
  if (!Launch.Kernel->summary().Parameters[Load.Param].Writes)
    return true;
  if (!Launch.Run->Complete ||
      llvm::is_contained(Launch.Run->HandedOn, Load.Param))
    return false;
  auto Own =
      llvm::make_filter_range(Launch.Run->Accesses, [&](const Access &Other) {
        return Other.Param == Load.Param;
      });
  auto Store = llvm::find_if(Own, [](const Access &One) { return One.Writes; });
  return Store != Own.end() && &*Store > &Load &&
         Store->Offset.sameValue(Load.Offset);
}

static bool liesBeyond(const Touch &Read, const Touch &Written) {
  Scenario Here(Read.Call->Reached);
  return !Read.By && !(*Read.Call)[Role::Region] &&
         (Here.isNonNegative(Read.Begin - Written.End) ||
          Here.isNonNegative(Written.Begin - Read.End));
}

/// Whether anything before \p Read was meant to give a buffer its contents.
/// Code that only creates and reads is timing or testing the transfer.
static bool expectsResults(const Trace &Seen, const Event &Read) {
  return llvm::any_of(Seen.Events, [&](const Event *Earlier) {
    return Earlier->Number < Read.Number &&
           (Earlier->Kernel || Earlier->Does == Operation::Launch ||
            Earlier->Does == Operation::Write ||
            Earlier->Does == Operation::Copy ||
            Earlier->Does == Operation::Fill);
  });
}

/// Returns whether \p Buffer is worth watching after \p Call.
static bool follow(Context &Check, FreshBuffer &Buffer, const Event &Call,
                   llvm::ArrayRef<Touch> Touches) {
  const Object &Memory = *Buffer.Creation->Result;
  for (const Touch &One : Touches) {
    if (One.Memory != &Memory || One.Writes || Call.Does == Operation::Copy)
      continue;
    // Pinned memory is mapped to receive the data of other buffers.
    bool IsStaging =
        Call.Does == Operation::Map &&
        (*(*Buffer.Creation)[Role::Flags].constant() & api::AllocHostPtr);
    if (IsStaging || Call.InGeneralPass ||
        (!One.By && !expectsResults(Check.Seen, Call)) ||
        Check.Seen.mayHideUse(&Memory, *Buffer.Creation, Call))
      return false;
    if ((One.By && !readsFirst(One)) ||
        !llvm::all_of(Buffer.Written,
                      [&](const Touch &Old) { return liesBeyond(One, Old); }))
      continue;
    Violation &Found =
        Check
            .report(
                Call, blameCall(Call, One.By ? Role::Kernel : Role::Memory),
                UnwrittenRead{One, *Buffer.Creation, !Buffer.Written.empty()})
            .note(*Buffer.Creation->Call,
                  say("{0} is created here, with no contents",
                      nameOf(*Buffer.Creation)))
            .explainedBy(&Call)
            .explainedBy(Buffer.Creation)
            .arisesIn(Scenario(One.within(Call.Reached)));
    if (One.By)
      Found.note(*Call.Kernel, One.By->Loc,
                 say("the kernel reads '{0}' here",
                     Call.Kernel->params()[One.By->Param].Name));
    for (const Touch &Old : Buffer.Written)
      Found.explainedBy(Old.Call);
    return false;
  }
  if (!mayWrite(Call, Memory))
    return true;
  bool IsOneRange =
      (Call.Does == Operation::Write || Call.Does == Operation::Fill) &&
      !Call[Role::Region] && !Call.InGeneralPass && Touches.size() == 1 &&
      Touches.front().Memory == &Memory && Buffer.Written.empty();
  if (IsOneRange)
    Buffer.Written.push_back(Touches.front());
  return IsOneRange && !Call[Role::Size].quantity().sameValue(
                           (*Buffer.Creation)[Role::Size].quantity());
}

void checkUninitializedBuffer(Context &Check) {
  // A command that a user event holds back may run after later ones.
  if (llvm::any_of(Check.calls(), [](const Event &Call) {
        return Call.Api->Name == "clCreateUserEvent";
      }))
    return;
  std::vector<FreshBuffer> Fresh;
  for (const Event &Call : Check.calls()) {
    if (!Fresh.empty()) {
      llvm::SmallVector<Touch, 2> Touches = findTouches(Call);
      std::vector<FreshBuffer> Left;
      for (FreshBuffer &Buffer : Fresh)
        if (follow(Check, Buffer, Call, Touches))
          Left.push_back(std::move(Buffer));
      Fresh = std::move(Left);
    }
    if (!startsEmpty(Call))
      continue;
    if (Fresh.size() == MaxFreshBuffers)
      Fresh.erase(Fresh.begin());
    Fresh.push_back({&Call});
  }
}

} // namespace ocltidy::rules
