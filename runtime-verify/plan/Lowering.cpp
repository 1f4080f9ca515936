// The table of operations, and the walk over the steps of a run.

#include "runtime-verify/plan/Lowering.h"

#include "runtime-verify/format/Limits.h"
#include "runtime-verify/plan/RunState.h"
#include "runtime-verify/plan/ops/Buffers.h"
#include "runtime-verify/plan/ops/Host.h"
#include "runtime-verify/plan/ops/Images.h"
#include "runtime-verify/plan/ops/Inspection.h"
#include "runtime-verify/plan/ops/Kernels.h"
#include "runtime-verify/plan/ops/Queues.h"

#include <map>
#include <string_view>

namespace ocltidy::verify {
namespace {

void lowerStep(RunState &Run, Step &S, RunKind Which) {
  using Operation = void (*)(RunState &, Step &);
  static const std::map<std::string_view, Operation> Operations{
      {"host", lowerHost},
      {"svm", lowerSvm},
      {"set", lowerSet},
      {"free", lowerFree},
      {"buffer", lowerBuffer},
      {"sub-buffer", lowerSubBuffer},
      {"image", lowerImage},
      {"sampler", lowerSampler},
      {"read", lowerTransfer},
      {"write", lowerTransfer},
      {"copy", lowerCopy},
      {"fill", lowerFill},
      {"map", lowerMap},
      {"unmap", lowerUnmap},
      {"read-rect", lowerTransferRect},
      {"write-rect", lowerTransferRect},
      {"copy-rect", lowerCopyRect},
      {"read-image", lowerTransferImage},
      {"write-image", lowerTransferImage},
      {"copy-image", lowerCopyImage},
      {"copy-image-to-buffer", lowerCopyImageToBuffer},
      {"copy-buffer-to-image", lowerCopyBufferToImage},
      {"fill-image", lowerFillImage},
      {"map-image", lowerMapImage},
      {"svm-copy", lowerSvmCopy},
      {"svm-fill", lowerSvmFill},
      {"svm-map", lowerSvmMap},
      {"svm-unmap", lowerSvmUnmap},
      {"launch", lowerLaunch},
      {"marker", lowerMarkerOrBarrier},
      {"barrier", lowerMarkerOrBarrier},
      {"program", lowerProgram},
      {"kernel", lowerKernel},
      {"set-arg", lowerSetArg},
      {"use-local", lowerUseLocal},
      {"finish", lowerFinishOrFlush},
      {"flush", lowerFinishOrFlush},
      {"wait", lowerWait},
      {"retain", lowerRetainOrRelease},
      {"release", lowerRetainOrRelease},
      {"info", lowerInfo},
      {"build", lowerBuild},
      {"connect", lowerConnect},
      {"context", lowerContext},
      {"queue", lowerQueue},
      {"user-event", lowerUserEvent},
      {"set-event", lowerSetEvent},
      {"observe", lowerObserve},
      {"state", lowerState}};

  const std::string Op = S.text("op");
  const auto Found = Operations.find(Op);
  if (Found == Operations.end())
    throw InputError("unknown op " + inQuotes(Op));
  const bool Inject = S.boolean("inject", false);
  if (Inject && Which != RunKind::Flagged)
    throw InputError("only a flagged step can have 'inject'");

  std::optional<WrongArgument> Wrong;
  if (S.has("parameter"))
    Wrong = {S.text("parameter"), S.number("value", 0)};

  Run.Calls.beginStep(Inject, Wrong);
  Found->second(Run, S);
  S.rejectUnreadKeys();
  if ((Inject || Wrong) && !Run.Calls.hasInjected())
    throw InputError(inQuotes(Op) + " makes no call that could fail");
  Run.Calls.endStep();
}

} // namespace

std::vector<Call> lowerRun(Plan &Whole, SharedSetup &Shared,
                           std::vector<Step> Steps, RunKind Which) {
  RunState Run(Whole, Shared, Steps);
  Run.Queue.open(Shared.context());
  for (Step &S : Steps) {
    try {
      lowerStep(Run, S, Which);
    } catch (const InputError &Error) {
      throw InputError(S.Where + ": " + Error.what());
    }
  }
  Run.Queue.drain();
  Run.Host.fillInSizes();
  Run.Observations.recordGuards(Run.Objects);
  return Run.Calls.take();
}

} // namespace ocltidy::verify
